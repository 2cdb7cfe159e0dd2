#include "runtime/objects/raw_floats.h"

#include "runtime/gc/layout.h"
#include "runtime/objects/boxed_float.h"
#include "runtime/objects/storage.h"

#include <algorithm>
#include <span>

namespace ingot::runtime {
namespace {

using abi::Format;
using abi::Value;

/// A change is repaid by using one item in this many. A list's spare room counts.
constexpr size_t kItemsPerUse = 8;

/// Many short loops can share the cost, as those over the rows of a matrix in one vector do.
bool isRepaid(size_t room, size_t uses) {
  static constinit thread_local size_t unspentUses = 0;
  if (room / kItemsPerUse <= uses)
    return true;
  unspentUses += uses;
  if (room / kItemsPerUse > unspentUses)
    return false;
  unspentUses = 0;
  return true;
}

/// A vector has the layout of a storage, under another tag.
Storage& storageAt(Value array) {
  return *abi::at<Storage>(array.address());
}

void setFormat(Storage& array, Format format) {
  array.header = abi::Header::sized(array.header.kind(), format, array.length());
}

} // namespace

bool unboxItems(Value array, size_t count, size_t uses) {
  Storage& self = storageAt(array);
  const std::span items(self.items(), count);
  const auto holdsFloat = [](Value item) {
    return item.tag() == abi::Tag::Float || abi::isObject(item, Kind::Float);
  };
  // The collector takes every word of a literal for a value.
  if (!gc::isInHeap(array) || !isRepaid(self.length(), uses) ||
      !std::ranges::all_of(items, holdsFloat))
    return false;
  for (Value& item : items)
    item = std::bit_cast<Value>(floatOf(item));
  setFormat(self, Format::Floats);
  return true;
}

void boxItems(Value array) {
  Storage& self = storageAt(array);
  const std::span items(self.items(), self.length());
  const auto needsBox = [](Value item) { return !Value::selfTagged(std::bit_cast<double>(item)); };

  // The collector must never see the array half changed, so the boxes are made first.
  const Value boxes = makeStorage(std::ranges::count_if(items, needsBox));
  Value* box = boxes.as<Storage>()->items();
  for (const Value item : items)
    if (needsBox(item))
      gc::store(*box++, allocateBoxedFloat(std::bit_cast<double>(item)));

  box = boxes.as<Storage>()->items();
  for (Value& item : items) {
    const std::optional<Value> small = Value::selfTagged(std::bit_cast<double>(item));
    item = small ? *small : *box++;
  }
  setFormat(self, Format::Values);
  gc::rememberRange(items.data(), items.size());
}

} // namespace ingot::runtime
