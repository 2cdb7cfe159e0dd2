#include "runtime/objects/storage.h"

#include "runtime/gc/heap.h"

#include <algorithm>

namespace ingot::runtime {
namespace {

using abi::Value;

constexpr size_t kLeastGrownLength = 4;
/// Longer ones grow by half. With its header, a power of two would just overflow a block.
constexpr size_t kLongestDoubled = 256;

constexpr abi::Header headerFor(size_t length, abi::Format format = abi::Format::Values) {
  return abi::Header::sized(Kind::Internal, format, length);
}

} // namespace

constinit const Storage kEmptyStorage = {headerFor(0)};

Value makeStorage(size_t length) {
  auto* storage = gc::allocate<Storage>(headerFor(length));
  std::fill_n(storage->items(), length, Value::fixnum(0));
  return Value::pointer(storage, Storage::kTag);
}

void growStorage(Value& slot) {
  size_t length = slot.as<Storage>()->length();
  size_t grownLength =
      length < kLongestDoubled ? std::max(2 * length, kLeastGrownLength) : length + (length / 2);
  auto* grown = gc::allocate<Storage>(headerFor(grownLength, slot.as<Storage>()->header.format()));
  Value* rest = std::copy_n(slot.as<Storage>()->items(), length, grown->items());
  std::fill_n(rest, grownLength - length, Value::fixnum(0));
  gc::store(slot, Value::pointer(grown, Storage::kTag));
}

} // namespace ingot::runtime
