#include "driver/value_layout.h"

#include "runtime/abi/program.h"
#include "runtime/languages/scheme/boxes.h"
#include "runtime/languages/sl/decimal.h"
#include "runtime/numbers/tower.h"
#include "runtime/objects/hash_table.h"
#include "runtime/objects/shapes.h"
#include "runtime/objects/strings.h"

#include <array>
#include <cstddef>

namespace ingot::driver {
namespace {

struct LayoutFact {
  /// It starts with a namespace.
  std::string_view name;
  uint64_t number;
};

// Offsets and sizes are in bytes.
#define NUMBER(name)                                                                               \
  LayoutFact {                                                                                     \
    #name, static_cast<uint64_t>(name)                                                             \
  }
#define FIELD(type, field)                                                                         \
  LayoutFact {                                                                                     \
    #type "::" #field, offsetof(type, field)                                                       \
  }
#define SIZE(type)                                                                                 \
  LayoutFact {                                                                                     \
    #type, sizeof(type)                                                                            \
  }
constexpr std::array kLayoutFacts = {
    NUMBER(abi::kTagBits),
    NUMBER(abi::kPayloadShift),
    NUMBER(abi::Value::kFloatRotation),
    NUMBER(abi::Value::kFloatOffset),
    NUMBER(abi::Header::kKindShift),
    NUMBER(abi::Header::kLengthShift),
    NUMBER(abi::Header::kShapeShift),
    NUMBER(abi::Tag::Fixnum),
    NUMBER(abi::Tag::Pair),
    NUMBER(abi::Tag::Immediate),
    NUMBER(abi::Tag::Float),
    NUMBER(abi::Format::Bytes),
    NUMBER(abi::Format::Floats),
    NUMBER(abi::Format::Words),
    NUMBER(abi::Format::Shaped),
    FIELD(abi::Program, shapeNames),
    FIELD(abi::Program, shapeCount),
    FIELD(runtime::AddedShape, name),
    FIELD(abi::Pair, car),
    FIELD(abi::Pair, cdr),
    FIELD(abi::BoxedFloat, number),
    FIELD(abi::Class, printedForm),
    FIELD(runtime::Bignum, signedSize),
    FIELD(runtime::Ratio, numerator),
    FIELD(runtime::Ratio, denominator),
    FIELD(runtime::Complex, real),
    FIELD(runtime::Complex, imaginary),
    FIELD(runtime::Decimal, unscaled),
    FIELD(runtime::Decimal, scale),
    FIELD(runtime::Rope, length),
    FIELD(runtime::Rope, left),
    FIELD(runtime::Rope, right),
    FIELD(runtime::Box, sortNumber),
    FIELD(runtime::Box, contents),
    FIELD(runtime::List, length),
    FIELD(runtime::List, storage),
    FIELD(runtime::Dict, entries),
    FIELD(runtime::Dict, used),
    FIELD(runtime::Entry, key),
    FIELD(runtime::Entry, value),
    SIZE(abi::Header),
    SIZE(runtime::AddedShape),
    SIZE(runtime::Bignum),
    SIZE(runtime::Entry),
};
#undef NUMBER
#undef FIELD
#undef SIZE

} // namespace

std::string describeValueLayout() {
  std::string text = "{";
  for (const auto& [name, number] : kLayoutFacts) {
    const std::string_view inNamespace = name.substr(name.find("::") + 2);
    text += "'" + std::string(inNamespace) + "': " + std::to_string(number) + ", ";
  }
  return text + "}";
}

} // namespace ingot::driver
