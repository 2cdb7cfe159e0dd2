// The handlers that call primitives, all made from the rows of the table by one template.

#include "runtime/abi/primitives.h"

#include "runtime/abi/entry_points.h"
#include "runtime/eval/handlers/dispatch.h"

#include <algorithm>
#include <tuple>

// The table alone must not link PCRE2. A program whose evaluated code may need it refers to it.
#define PRIMITIVE(id, symbol, ...) asm(".weak " #symbol);
#include "frontend/ir/primitives/regex.def"
#undef PRIMITIVE
// The same goes for the C library's resolver.
asm(".weak ingot_find_addresses");

namespace ingot::eval::handlers {
namespace {

using ir::Effect;
using ir::Primitive;
using Immediate = Form::Immediate;
using Outcome = Form::Outcome;

constexpr std::array kGuarded = {
    Primitive::FloatAdd,          Primitive::FloatSubtract, Primitive::FloatMultiply,
    Primitive::FloatDivide,       Primitive::FloatEqual,    Primitive::FloatLess,
    Primitive::FloatLessOrEqual,  Primitive::FixnumAdd,     Primitive::FixnumSubtract,
    Primitive::FixnumMultiply,    Primitive::FixnumEqual,   Primitive::FixnumLess,
    Primitive::FixnumLessOrEqual, Primitive::FixnumInBounds};

/// Beside the guarded ones.
constexpr std::array kOftenGivenConstants = {
    Primitive::Same,           Primitive::Equal,
    Primitive::NumberAdd,      Primitive::NumberSubtract,
    Primitive::NumberEqual,    Primitive::NumberLess,
    Primitive::NumberMultiply, Primitive::NumberLessOrEqual};

constexpr bool isAmong(const auto& primitives, Primitive which) {
  return std::ranges::find(primitives, which) != primitives.end();
}

/// Clears `isCovered` if there is a guard and the argument does not pass it.
template <typename T, Form How, size_t Index>
[[gnu::always_inline]] inline T readArgument(Cursor& cursor, Frame frame, bool& isCovered) {
  if constexpr (Index + 1 == static_cast<size_t>(How.immediate)) {
    return cursor.read<T>();
  } else {
    const Value value = operand(cursor, frame);
    if constexpr (std::is_same_v<T, double>) {
      isCovered &= !How.isGuarded || value.tag() == abi::Tag::Float;
      return How.isGuarded ? value.asSelfTagged() : abi::ingot_unbox_float(value);
    } else if constexpr (std::is_same_v<T, int64_t>) {
      isCovered &= !How.isGuarded || value.isFixnum();
      return value.asFixnum();
    } else if constexpr (std::is_same_v<T, uint64_t>) {
      return abi::ingot_unbox_word(value);
    } else if constexpr (std::is_same_v<T, bool>) {
      return value == abi::kTrue;
    } else {
      // The only tagged operands that have a guard are fixnums.
      isCovered &= !How.isGuarded || value.isFixnum();
      return value;
    }
  }
}

/// Gives nothing for a guarded float that needs a box.
template <bool IsGuarded, typename T>
[[gnu::always_inline]] inline std::optional<Value> tag(T result) {
  if constexpr (std::is_same_v<T, double>)
    return IsGuarded ? Value::selfTagged(result) : abi::ingot_box_float(result);
  else if constexpr (std::is_same_v<T, int64_t>)
    return Value::fixnum(result);
  else if constexpr (std::is_same_v<T, uint64_t>)
    return abi::ingot_box_word(result);
  else if constexpr (std::is_same_v<T, bool>)
    return Value::boolean(result);
  else
    return result;
}

/// Compiled code may have left an array raw: see objects/raw_floats.h.
template <auto IsRaw, auto GetRaw, auto Get>
Value getOfAnyForm(Value array, int64_t index) {
  if (IsRaw(array)) [[unlikely]]
    return abi::ingot_box_float(GetRaw(array, index));
  return Get(array, index);
}

template <auto IsRaw, auto MakeTagged, auto Set>
void setOfAnyForm(Value array, int64_t index, Value item) {
  if (IsRaw(array)) [[unlikely]]
    MakeTagged(array);
  Set(array, index, item);
}

/// What the evaluator calls in place of a primitive's own function.
template <Primitive Which, auto Function>
constexpr auto kBody = Function;
template <auto Get>
constexpr auto kBody<Primitive::VectorGet, Get> =
    getOfAnyForm<abi::ingot_vector_is_raw, abi::ingot_vector_get_raw, Get>;
template <auto Get>
constexpr auto kBody<Primitive::ListGet, Get> =
    getOfAnyForm<abi::ingot_list_is_raw, abi::ingot_list_get_raw, Get>;
template <auto Set>
constexpr auto kBody<Primitive::VectorSet, Set> =
    setOfAnyForm<abi::ingot_vector_is_raw, abi::ingot_vector_make_tagged, Set>;
template <auto Set>
constexpr auto kBody<Primitive::ListSet, Set> =
    setOfAnyForm<abi::ingot_list_is_raw, abi::ingot_list_make_tagged, Set>;

template <Primitive Which, Effect ItsEffect, auto Function>
struct Row;

template <Primitive Which, Effect ItsEffect, typename Result, typename... Parameters,
          Result (*Function)(Parameters...)>
struct Row<Which, ItsEffect, Function> {
  static_assert(sizeof...(Parameters) <= abi::kMachineArguments);

  template <Form How, size_t... Indices>
  static Value run(Cursor cursor, Frame frame) {
    if constexpr (!How.isGuarded || ItsEffect == Effect::Acts || ItsEffect == Effect::Allocates)
      notePlace(cursor, frame);
    const Cursor slow = How.isGuarded ? cursor.readLabel() : cursor;
    bool isCovered = true;
    // Braces order the reads.
    const std::tuple<Parameters...> arguments{
        readArgument<Parameters, How, Indices>(cursor, frame, isCovered)...};
    if (!isCovered) [[unlikely]]
      GO_TO(slow);

    if constexpr (std::is_void_v<Result>) {
      Function(std::get<Indices>(arguments)...);
    } else if constexpr (How.outcome == Outcome::Result) {
      const std::optional<Value> result =
          tag<How.isGuarded>(Function(std::get<Indices>(arguments)...));
      if (!result) [[unlikely]]
        GO_TO(slow);
      operand(cursor, frame) = *result;
    } else {
      const bool result = Function(std::get<Indices>(arguments)...);
      const Cursor target = cursor.readLabel();
      if (result == (How.outcome == Outcome::JumpIfTrue)) [[unlikely]]
        GO_TO(target);
    }
    GO_TO(cursor);
  }

  template <Form How, size_t... Indices>
  static constexpr Handler instantiate(std::index_sequence<Indices...> /*indices*/) {
    return run<How, Indices...>;
  }

  template <Immediate Place, bool IsGuarded>
  static Handler selectOutcome(Outcome outcome) {
    constexpr std::index_sequence_for<Parameters...> kIndices;
    if constexpr (std::is_same_v<Result, bool>) {
      if (outcome == Outcome::JumpIfFalse)
        return instantiate<Form{Place, Outcome::JumpIfFalse, IsGuarded}>(kIndices);
      if (outcome == Outcome::JumpIfTrue)
        return instantiate<Form{Place, Outcome::JumpIfTrue, IsGuarded}>(kIndices);
    }
    return instantiate<Form{Place, Outcome::Result, IsGuarded}>(kIndices);
  }

  static Handler select(Form form) {
    constexpr bool kIsGuarded = isAmong(kGuarded, Which);
    if (!form.isGuarded && form.immediate == Immediate::None)
      return selectOutcome<Immediate::None, false>(form.outcome);
    if constexpr (kIsGuarded || isAmong(kOftenGivenConstants, Which)) {
      if (form.isGuarded != kIsGuarded)
        return nullptr;
      if (form.immediate == Immediate::First)
        return selectOutcome<Immediate::First, kIsGuarded>(form.outcome);
      if (form.immediate == Immediate::Second)
        return selectOutcome<Immediate::Second, kIsGuarded>(form.outcome);
      return selectOutcome<Immediate::None, kIsGuarded>(form.outcome);
    }
    return nullptr;
  }
};

constexpr std::array kRows = {
#define PRIMITIVE(id, symbol, parameters, result, effect, flow)                                    \
  Row<Primitive::id, Effect::effect, kBody<Primitive::id, abi::symbol>>::select,
#include "frontend/ir/primitives.def"
};

} // namespace

Handler primitive(Primitive which, Form form) {
  return kRows[static_cast<size_t>(which)](form);
}

} // namespace ingot::eval::handlers
