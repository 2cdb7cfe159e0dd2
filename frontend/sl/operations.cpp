#include "frontend/sl/operations.h"

#include "frontend/ir/primitive.h"

#include <algorithm>
#include <cassert>

namespace ingot::sl {
namespace {

using ir::Join;
using ir::kPresent;
using ir::Primitive;
using ir::ValueId;

constexpr KindSet kFunctions = {Kind::Function, Kind::BoundMethod};

struct Operator {
  TokenKind token;
  /// As a type error shows it.
  std::string_view spelling;
  Primitive onIntegers;
  /// For other operands, and the kinds that it gives. A dialect without it has only integers.
  std::string_view helper;
  KindSet otherResults = Kind::Decimal;
};

constexpr Operator kOperators[] = {
    {TokenKind::Plus, "+", Primitive::NumberAdd, "_slowAdd", {Kind::String, Kind::Decimal}},
    {TokenKind::Minus, "-", Primitive::NumberSubtract, "_slowSubtract"},
    {TokenKind::Star, "*", Primitive::NumberMultiply, "_slowMultiply"},
    {TokenKind::Slash, "/", Primitive::NumberQuotient, "_slowDivide"},
    {TokenKind::Percent, "%", Primitive::NumberModulo, "_slowRemainder"},
    {TokenKind::Less, "<", Primitive::NumberLess, "_slowLess", kBooleans},
    {TokenKind::LessEqual, "<=", Primitive::NumberLessOrEqual, "_slowLessOrEqual", kBooleans},
};

/// `a > b` is the opposite of `a <= b`, down to the operator that its type error names.
constexpr std::pair<TokenKind, TokenKind> kOpposites[] = {
    {TokenKind::Greater, TokenKind::LessEqual},
    {TokenKind::GreaterEqual, TokenKind::Less},
    {TokenKind::NotEqual, TokenKind::Equal},
};

} // namespace

ValueId Operations::nullIf(ValueId value, Kind kind) {
  Join others(*this, "unset");
  return either(sift(value, KindSet::all() - kind, others), others, Kind::Nil,
                [&] { return null(); });
}

ValueId Operations::callHelper(std::string_view name, std::initializer_list<ValueId> arguments) {
  const Function* helper = linker_.library().helper(name);
  assert(helper != nullptr && helper->parameters.size() == arguments.size());
  return call(linker_.closureOf(*helper), arguments);
}

// Fast and slow paths.

ValueId Operations::sift(ValueId value, KindSet kinds, Join& others) {
  if (isKnownToBe(value, kinds))
    return value;
  // A test for the smaller set is the simpler one.
  const KindSet rest = KindSet::all() - kinds;
  const bool testsRest = rest.size() < kinds.size();
  const auto [passed, failed] = branch(is(value, testsRest ? rest : kinds));
  moveTo(testsRest ? passed : failed);
  others.arrive();
  moveTo(testsRest ? failed : passed);
  return narrow(value, kinds);
}

void Operations::reject(Join& others, std::string_view helper, const auto& arguments) {
  const ir::BlockId usual = block();
  others.finish();
  if (block() == usual)
    return;
  call(linker_.closureOf(*linker_.library().helper(helper)), arguments());
  unreachable();
  moveTo(usual);
}

ValueId Operations::either(ValueId result, Join& others, KindSet otherKinds, const auto& compute) {
  const ir::BlockId usual = block();
  others.finish();
  if (block() == usual)
    return result;
  Join both(*this, "joined");
  both.arrive(assume(compute(), otherKinds));
  moveTo(usual);
  both.arrive(result);
  const ValueId joined = both.finish();
  module()[joined].type = module()[result].type.kinds() | otherKinds;
  return joined;
}

// Operators.

ValueId Operations::placeOf(Span start) {
  const std::string& path = linker_.sources()[start.file].path;
  const auto [line, column] = linker_.sources().position(start);
  return string(" at " + path.substr(path.rfind('/') + 1) + " line " + std::to_string(line) +
                " col " + std::to_string(column));
}

ValueId Operations::requireBoolean(ValueId value, std::string_view operation, Span start) {
  setLocation(start);
  Join others(*this, "not_boolean");
  const ValueId boolean = sift(value, kBooleans, others);
  reject(others, "_rejectOperand",
         [&] { return std::array{placeOf(start), string(operation), value}; });
  return boolean;
}

ir::Builder::Arms Operations::branchOnBoolean(ValueId value, Span start) {
  return branch(requireBoolean(value, "toBoolean", start));
}

ValueId Operations::negate(ValueId value, Span start) {
  return is(requireBoolean(value, "!", start), Kind::False);
}

ValueId Operations::binary(TokenKind operation, ValueId left, ValueId right, Span start) {
  setLocation(start);
  for (const auto& [written, opposite] : kOpposites) {
    if (operation == written)
      return is(binary(opposite, left, right, start), Kind::False);
  }
  if (operation == TokenKind::Equal)
    return equal(left, right);
  if (operation == TokenKind::Caret)
    return callHelper("_power", {placeOf(start), left, right});
  if (operation == TokenKind::Plus &&
      (isKnownToBe(left, Kind::String) || isKnownToBe(right, Kind::String)))
    return concatenate(left, right);

  const Operator& rule = *std::ranges::find(kOperators, operation, &Operator::token);
  Join others(*this, "not_integers");
  const ValueId first = sift(left, kIntegers, others);
  const ValueId second = sift(right, kIntegers, others);
  if (operation == TokenKind::Slash || operation == TokenKind::Percent) {
    Join zero(*this, "zero");
    sift(same(second, fixnum(0)), Kind::False, zero);
    reject(zero, "_rejectDivisor", [] { return std::span<const ValueId>(); });
  }
  const ValueId result = assume(primitive(rule.onIntegers, {first, second}), kIntegers | kBooleans);

  if (linker_.library().helper(rule.helper) != nullptr) {
    return either(result, others, rule.otherResults,
                  [&] { return callHelper(rule.helper, {placeOf(start), left, right}); });
  }
  reject(others, "_rejectOperands",
         [&] { return std::array{placeOf(start), string(rule.spelling), left, right}; });
  return result;
}

ValueId Operations::equal(ValueId left, ValueId right) {
  // The values that can equal one that is not the same word.
  KindSet compared = {Kind::Bignum, Kind::String};
  if (isNmsl())
    compared = compared | kFunctions | Kind::Fixnum | Kind::Decimal;
  if (!module()[left].type.mayBe(compared) || !module()[right].type.mayBe(compared))
    return same(left, right);
  if (isKnownToBe(left, Kind::String) || isKnownToBe(right, Kind::String))
    return primitive(Primitive::Equal, {left, right});

  Join others(*this, "not_integers");
  const ValueId first = sift(left, kIntegers, others);
  const ValueId second = sift(right, kIntegers, others);
  return either(primitive(Primitive::NumberEqual, {first, second}), others, kBooleans,
                [&] { return callHelper("_equal", {left, right}); });
}

ValueId Operations::concatenate(ValueId left, ValueId right) {
  std::vector<ValueId> texts = {left, right};
  for (ValueId& text : texts) {
    if (!isKnownToBe(text, Kind::String))
      text = narrow(callHelper("_text", {text}), Kind::String);
  }
  return primitive(Primitive::StringConcatenate, texts);
}

// Calls.

ValueId Operations::callValue(ValueId callee, std::span<const ValueId> arguments) {
  Join others(*this, "not_function");
  const ValueId function = sift(callee, isNmsl() ? kFunctions : Kind::Function, others);
  reject(others, "_rejectCall", [&] { return std::array{callee}; });
  return call(function, arguments);
}

ValueId Operations::evaluate(const Script& script, bool runsMain) {
  linker_.define(*this, script);
  if (!runsMain || script.main == nullptr)
    return null();
  return callHelper("_callAsMain", {linker_.closureOf(*script.main)});
}

// Properties and elements.

std::optional<std::string> Operations::memberOf(ValueId key) {
  const ir::Constant* constant = module().asConstant(key);
  if (constant == nullptr || constant->kind != Kind::String)
    return std::nullopt;
  // The runtime keeps a key that spells an integer as that integer.
  const bool mayBeInteger = constant->bytes.find_first_not_of("-0123456789") == std::string::npos;
  return mayBeInteger ? std::nullopt : std::optional(constant->bytes);
}

ValueId Operations::get(ValueId container, ValueId key) {
  const std::optional<std::string> member = memberOf(key);
  if (!member)
    return callHelper("_get", {container, key});
  Join others(*this, "no_property");
  const ValueId object = sift(container, Kind::Instance, others);
  const ValueId value = sift(name(getMember(object, *member), *member), kPresent, others);
  reject(others, "_rejectRead", [&] { return std::array{container, key}; });
  return value;
}

void Operations::set(ValueId container, ValueId key, ValueId value) {
  const std::optional<std::string> member = memberOf(key);
  if (!member) {
    callHelper("_set", {container, key, value});
    return;
  }
  Join others(*this, "not_object");
  const ValueId object = sift(container, Kind::Instance, others);
  reject(others, "_rejectKey", [&] { return std::array{key}; });
  setMember(object, *member, value);
}

} // namespace ingot::sl
