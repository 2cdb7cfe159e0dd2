#include "runtime/eval/data.h"

#include "runtime/abi/primitives.h"
#include "runtime/eval/kept_values.h"
#include "runtime/languages/scheme/number_vectors.h"
#include "runtime/numbers/numbers.h"
#include "runtime/objects/arrays.h"
#include "runtime/objects/item_reader.h"
#include "runtime/objects/strings.h"
#include "runtime/text/utf8.h"

#include <span>
#include <unordered_map>
#include <unordered_set>

namespace ingot::eval {
namespace {

using abi::Value;
using reader::DatumKind;

/// Unlike `viewString`, it allocates nothing in the heap.
std::string copyString(Value string) {
  std::string bytes;
  for (std::vector<Value> pending = {string}; !pending.empty();) {
    const Value part = pending.back();
    pending.pop_back();
    if (runtime::isFlat(part) || part.as<runtime::Rope>()->isFlattened())
      bytes += runtime::viewString(part);
    else
      pending.insert(pending.end(),
                     {part.as<runtime::Rope>()->right, part.as<runtime::Rope>()->left});
  }
  return bytes;
}

/// It holds values where the collector does not look, so nothing here allocates in the heap.
class Converter {
public:
  Converter(Value whole, reader::Data& data) : data_(data) {
    idOf(whole);
    for (uint32_t index = 0; index < values_.size(); ++index)
      if (values_[index] != abi::kAbsent)
        data[{index}] = convert(values_[index]);
  }

  std::span<const Value> values() const { return values_; }

private:
  reader::DatumId idOf(Value value) {
    reader::DatumId& id = ids_[value.bits];
    if (!id) {
      id = data_.add({});
      values_.push_back(value);
    }
    return id;
  }

  reader::Datum convertPairs(Value list) {
    reader::Datum datum;
    std::unordered_set<uint64_t> passed;
    for (; list.tag() == abi::Tag::Pair && passed.insert(list.bits).second;
         list = list.as<abi::Pair>()->cdr)
      datum.items.push_back(idOf(list.as<abi::Pair>()->car));
    if (list != abi::kEmptyList)
      datum.tail = idOf(list);
    return datum;
  }

  reader::Datum convertVector(Value vector) {
    reader::Datum datum = {.kind = DatumKind::Vector};
    runtime::ItemReader items(vector);
    for (size_t i = 0; i < items.size(); ++i)
      datum.items.push_back(runtime::holdsRawNumbers(vector) ? idOfRaw(items[i]) : idOf(items[i]));
    return datum;
  }

  /// The number's box does not last, so it is converted at once, and has no live value.
  reader::DatumId idOfRaw(Value number) {
    values_.push_back(abi::kAbsent);
    return data_.add(convert(number));
  }

  reader::Datum convert(Value value) {
    if (runtime::isNumber(value))
      return {.kind = DatumKind::Number, .text = runtime::formatNumber(value)};
    if (runtime::isNumberVector(value)) {
      const auto& box = *value.as<runtime::Box>();
      return {.kind = DatumKind::Bytevector,
              .scalar = static_cast<char32_t>(runtime::itemTypeOf(box)),
              .text = std::string(abi::bytesOf(box.contents))};
    }
    switch (abi::kindOf(value)) {
    case Kind::False:
    case Kind::True:
      return {.kind = DatumKind::Boolean, .scalar = value == abi::kTrue};
    case Kind::Eof:
      return {.kind = DatumKind::Singleton,
              .scalar = static_cast<char32_t>(Kind::Eof),
              .text = "#!eof"};
    case Kind::Char:
      return {.kind = DatumKind::Character, .scalar = value.asCharacter()};
    case Kind::String:
      return {.kind = DatumKind::String, .text = copyString(value)};
    case Kind::Text:
      return {.kind = DatumKind::String, .text = runtime::encode(runtime::codePointsOf(value))};
    case Kind::Symbol:
      return {.kind = DatumKind::Symbol, .text = std::string(abi::bytesOf(value))};
    case Kind::Bytevector:
      return {.kind = DatumKind::Bytevector, .text = std::string(abi::bytesOf(value))};
    case Kind::EmptyList:
    case Kind::Pair:
      return convertPairs(value);
    case Kind::Vector:
      return convertVector(value);
    default:
      return {.kind = DatumKind::Bytevector, .kept = keep(value)};
    }
  }

  reader::Data& data_;
  std::vector<Value> values_;
  std::unordered_map<uint64_t, reader::DatumId> ids_;
};

Value fill(Value vector, std::span<const Value> values) {
  std::ranges::copy(values, vector.as<abi::Vector>()->items());
  gc::rememberRange(vector.as<abi::Vector>()->items(), values.size());
  return vector;
}

} // namespace

reader::Data dataOf(Value value) {
  reader::Data data;
  const Converter converter(value, data);
  return data;
}

Value convertToData(Value value, reader::Data& data) {
  const Converter converter(value, data);
  const uint64_t collections = gc::collectionCount();
  const Value vector = abi::ingot_vector_new(data.size(), abi::kAbsent);
  if (gc::collectionCount() == collections)
    return fill(vector, converter.values());
  // The values have moved.
  data = {};
  return fill(vector, Converter(value, data).values());
}

} // namespace ingot::eval
