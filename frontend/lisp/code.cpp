#include "frontend/lisp/code.h"

#include "frontend/ir/join.h"
#include "frontend/ir/primitive.h"

namespace ingot::lisp {

void Code::when(ValueId condition, const std::function<void()>& arm) {
  const auto [taken, skipped] = branch(condition);
  moveTo(taken);
  arm();
  if (isTerminated())
    return moveTo(skipped);

  ir::Join end(*this, "end_if");
  end.arrive();
  moveTo(skipped);
  end.arrive();
  end.finish();
}

void Code::whenIs(ValueId value, const ir::Type& test, const std::function<void(ValueId)>& arm) {
  when(is(value, test), [&] { arm(narrow(value, test)); });
}

ValueId Code::choose(ValueId condition, const std::function<ValueId()>& whenTrue,
                     const std::function<ValueId()>& whenFalse) {
  ir::Join end(*this, "end_if");
  const Arms arms = branch(condition);
  moveTo(arms.whenTrue);
  end.arrive(whenTrue());
  moveTo(arms.whenFalse);
  end.arrive(whenFalse());
  const ValueId result = end.finish();
  return result ? result : unspecified();
}

void Code::finishWith(ValueId result) {
  if (!isTerminated())
    ret(result);
}

Code::Loop::Loop(Code& code, const Values& initial) : code_(code), header_(code.addBlock("loop")) {
  for (size_t i = 0; i < initial.size(); ++i)
    code.module().addParameter(header_);
  repeat(initial);
  code.moveTo(header_);
}

Code::Folded Code::fold(ValueId pairs, ValueId initial,
                        const std::function<ValueId(ValueId, ValueId)>& step) {
  const Loop loop(*this, {initial, pairs});
  whenIs(loop[1], Kind::Pair,
         [&](ValueId pair) { loop.repeat({step(loop[0], car(pair)), cdr(pair)}); });
  return {loop[0], loop[1]};
}

ValueId Code::forEach(ValueId pairs, const std::function<void(ValueId)>& step) {
  const auto ignoringState = [&](ValueId state, ValueId item) {
    step(item);
    return state;
  };
  return fold(pairs, nil(), ignoringState).end;
}

ValueId Code::list(std::span<const ValueId> items) {
  const auto isDatum = [this](ValueId value) {
    const ir::Constant* constant = module().asConstant(value);
    return constant != nullptr && !kCallables.contains(constant->kind);
  };
  ValueId rest = nil();
  for (const ValueId item : std::views::reverse(items)) {
    if (isDatum(item) && isDatum(rest))
      rest = module().addConstant({.kind = Kind::Pair, .elements = {item, rest}});
    else
      rest = cons(item, rest);
  }
  return rest;
}

ValueId Code::same(ValueId left, ValueId right) {
  return primitive(Primitive::Same, {left, right});
}

ValueId Code::concatenate(const Values& strings) {
  ValueId whole = narrow(strings.front(), Kind::String);
  for (const ValueId part : std::span(strings).subspan(1))
    whole = primitive(Primitive::StringConcatenate, {whole, narrow(part, Kind::String)});
  return whole;
}

void Code::print(std::string_view text) {
  primitive(Primitive::Print, {string(text)});
}

ValueId Code::expectInteger(std::string_view who, ValueId value) {
  if (module()[value].type.is(Kind::Fixnum))
    return value;
  return check(value, Kind::Fixnum, std::string(who) + ": expected an integer");
}

ValueId Code::calculate(std::string_view who, Primitive operation,
                        std::span<const ValueId> operands) {
  ValueId result = expectInteger(who, operands.front());
  for (const ValueId operand : operands.subspan(1)) {
    const ValueId right = expectInteger(who, operand);
    if (operation == Primitive::Int32Quotient || operation == Primitive::Int32Remainder)
      require(negate(primitive(Primitive::FixnumEqual, {right, integer(0)})),
              std::string(who) + ": division by zero");
    result = primitive(operation, {result, right});
  }
  return result;
}

} // namespace ingot::lisp
