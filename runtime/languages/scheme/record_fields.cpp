#include "runtime/languages/scheme/record_fields.h"

#include "frontend/reader/record_forms.h"
#include "runtime/abi/primitives.h"
#include "runtime/abi/word_slots.h"
#include "runtime/gc/buffer.h"
#include "runtime/numbers/numbers.h"
#include "runtime/objects/shapes.h"

#include <bit>

namespace ingot::runtime {
namespace {

using abi::Value;

struct ShownField {
  std::string_view label;
  /// The bits of a number, if it is raw.
  Value value;
  enum class Form : uint8_t { Tagged, Float, Word } form = Form::Tagged;
};

/// What is written of one record.
struct ShownRecord {
  std::string_view typeName;
  gc::Scratch<ShownField> fields;
};

ShownField::Form formOfSlot(abi::Header header, size_t slot) {
  if (slot >= kMaxRawSlots || (header.rawMask() >> slot & 1) == 0)
    return ShownField::Form::Tagged;
  const bool isWord = ingot_shape_word_slots != nullptr &&
                      (ingot_shape_word_slots[header.shape()] >> slot & 1) != 0;
  return isWord ? ShownField::Form::Word : ShownField::Form::Float;
}

std::span<const Value> valuesIn(Value vector) {
  return {vector.as<abi::Vector>()->items(), vector.as<abi::Vector>()->length()};
}

const Value* slotsOf(Value record) {
  return record.as<abi::Tuple>()->items();
}

/// The first field of the storage's type has the labels: see `type-labels` in (ingot records).
void addStorage(ShownRecord& shown, std::span<const Value> storage) {
  const Value labels = *slotsOf(storage.front());
  if (labels.tag() != abi::Tag::Vector) {
    shown.typeName = abi::bytesOf(labels);
    shown.fields.truncate(0);
    return;
  }
  shown.typeName = abi::bytesOf(valuesIn(labels).front());
  for (size_t place = 1; place < storage.size(); ++place) {
    if (const Value label = valuesIn(labels)[place]; label != abi::kFalse)
      shown.fields.push({abi::bytesOf(label), storage[place]});
  }
}

/// The next call overwrites the result.
const ShownRecord& showRecord(Value record) {
  static constinit thread_local ShownRecord shown;
  const abi::Header header = abi::headerOf(record);
  std::string_view form = shapeName(header.shape());
  form = form.substr(std::size("#<") - 1, form.size() - (std::size("#<>") - 1));
  const auto takeLabel = [&form] {
    const std::string_view label = form.substr(0, form.find(reader::kFieldMark));
    form.remove_prefix(std::min(label.size() + 1, form.size()));
    return label;
  };

  shown.typeName = takeLabel();
  shown.fields.truncate(0);
  for (size_t slot = 0; slot < header.slots(); ++slot) {
    if (const std::string_view label = takeLabel(); label == reader::kStorageLabel)
      addStorage(shown, valuesIn(slotsOf(record)[slot]));
    else if (!label.empty())
      shown.fields.push({label, slotsOf(record)[slot], formOfSlot(header, slot)});
  }
  return shown;
}

std::string formatRawNumber(const ShownField& field) {
  if (field.form == ShownField::Form::Word)
    return std::to_string(field.value.bits);
  const abi::BoxedFloat box = {abi::BoxedFloat::kHeader, std::bit_cast<double>(field.value.bits)};
  return formatNumber(Value::pointer(&box, abi::BoxedFloat::kTag));
}

class LabelledFields final : public RecordFields {
public:
  bool describes(Value value) const override {
    return abi::isObject(value, Kind::Record) &&
           shapeName(abi::headerOf(value).shape()).find(reader::kFieldMark) != std::string::npos;
  }

  std::span<const Value> partsOf(Value record) const override {
    static constinit thread_local gc::Scratch<Value> parts;
    parts.truncate(0);
    for (const ShownField& field : showRecord(record).fields) {
      if (field.form == ShownField::Form::Tagged)
        parts.push(field.value);
    }
    return parts.from(0);
  }

  Value writeUpToPart(std::string& out, Value record, size_t& cursor) const override {
    const ShownRecord& shown = showRecord(record);
    if (cursor == 0)
      out.append("#<").append(shown.typeName);
    while (cursor < shown.fields.size()) {
      const ShownField& field = shown.fields[cursor++];
      out.append(" ").append(field.label).append(": ");
      if (field.form == ShownField::Form::Tagged)
        return field.value;
      out += formatRawNumber(field);
    }
    out += '>';
    return abi::kAbsent;
  }
};

} // namespace

extern "C" void ingot_show_fields() {
  static constinit const LabelledFields labelledFields;
  recordFields = &labelledFields;
}

} // namespace ingot::runtime
