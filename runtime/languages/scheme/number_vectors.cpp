#include "runtime/languages/scheme/number_vectors.h"

#include "runtime/abi/primitives.h"
#include "runtime/numbers/numbers.h"

namespace ingot::runtime {
namespace {

using abi::Value;

std::string formatItem(Value bytes, int64_t offset, const reader::ItemType& type) {
  const auto size = static_cast<int64_t>(type.size);
  if (type.isFloat()) {
    // The writer may not allocate in the heap.
    const abi::BoxedFloat item = {abi::BoxedFloat::kHeader,
                                  abi::ingot_unpack_float(bytes, offset, size, false)};
    return formatNumber(Value::pointer(&item, abi::BoxedFloat::kTag));
  }
  const uint64_t word = abi::ingot_unpack_word(bytes, offset, size, false);
  const int64_t spare = 64 - (8 * size);
  return type.isSigned() ? std::to_string(static_cast<int64_t>(word << spare) >> spare)
                         : std::to_string(word);
}

void appendItems(std::string& out, const Box& vector) {
  const reader::ItemType& type = reader::kItemTypes[itemTypeOf(vector)];
  out.append("#").append(type.tag).append("(");
  for (size_t offset = 0; offset < abi::bytesOf(vector.contents).size(); offset += type.size) {
    out += offset == 0 ? "" : " ";
    out += formatItem(vector.contents, static_cast<int64_t>(offset), type);
  }
  out += ')';
}

} // namespace

extern "C" Value ingot_number_vector_new(int64_t type, Value bytes) {
  appendNumberVector = appendItems;
  return abi::ingot_box_new(static_cast<int64_t>(Box::Sort::LastOfValues) + type, bytes);
}

} // namespace ingot::runtime
