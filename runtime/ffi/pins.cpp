#include "runtime/abi/primitives.h"
#include "runtime/gc/tracer.h"

#include <cstring>

namespace ingot::runtime {

/// Saved frames pin what they refer to, so a pin is a segment with one word and no frame's record.
extern "C" abi::Value ingot_pin(abi::Value object) {
  gc::Segment* segment = gc::allocateSegment(sizeof(object));
  *segment = {.header = segment->header};
  std::memcpy(segment->bytes(), &object, sizeof(object));
  return abi::Value::pointer(segment, gc::Segment::kTag);
}

} // namespace ingot::runtime
