#include "runtime/languages/scheme/number_vectors.h"
#include "runtime/abi/primitives.h"

#include <bit>

namespace ingot::runtime {

using abi::Value;

extern "C" {

int64_t ingot_number_vector_type(Value box) {
  return static_cast<int64_t>(itemTypeOf(*box.as<Box>()));
}

int64_t ingot_number_vector_length(Value box) {
  const size_t type = itemTypeOf(*box.as<Box>());
  if (type == 0)
    return 0;
  return std::ssize(abi::bytesOf(box.as<Box>()->contents)) >>
         std::countr_zero(reader::kItemTypes[type].size);
}

Value ingot_number_vector_bytes(Value box) {
  return box.as<Box>()->contents;
}

} // extern "C"
} // namespace ingot::runtime
