#include "frontend/scheme/lower/function_lowering.h"

#include "frontend/scheme/expand/environment.h"
#include "frontend/support/odd_characters.h"

#include <algorithm>

namespace ingot::scheme {
namespace {

/// Whether a primitive takes any operands, and fails unless they are numbers.
bool checksForNumbers(const ir::PrimitiveInfo& info) {
  return info.name().starts_with("number_") && info.flow == ir::Flow::Reports;
}

} // namespace

using ir::ValueId;

ir::FunctionId FunctionLowering::lowerInitializer(ProgramLowering& program,
                                                  const TopLevelForm& form) {
  const ir::FunctionId function = program.module.addFunction(
      {.name = "top-level", .span = form.value->span, .isLibrary = form.isBuiltin});
  FunctionLowering lowering(program, function);
  ir::Builder& builder = lowering.builder_;
  Frame frame;
  if (form.isResult) {
    lowering.lower({form.value, &frame}, {});
    return function;
  }
  const ValueId value = lowering.valueOf({form.value, &frame});
  if (form.variable != nullptr)
    builder.setGlobal(program.globalOf(*form.variable), builder.name(value, form.variable->name));
  builder.ret(program.module.singleton(Kind::Unspecified));
  return function;
}

void FunctionLowering::lower(Code code, const Destination& destination) {
  const ir::Builder::Scope scope(builder_);
  std::visit([&](const auto& node) { lowerNode(node, code, destination); }, code.expression->node);
}

ValueId FunctionLowering::valueOf(Code code) {
  Label done;
  lower(code, {Destination::Use::Value, &done});
  return arrive(done);
}

FunctionLowering::Values FunctionLowering::valuesOf(const Expressions& expressions, Frame* frame) {
  Values values;
  for (const Expression* expression : expressions)
    values.push_back(valueOf({expression, frame}));
  return values;
}

void FunctionLowering::deliver(ValueId value, const Destination& destination) {
  if (module_[value].type.isNone() && module_[value].op == ir::Op::Primitive)
    return builder_.unreachable();
  switch (destination.use) {
  case Destination::Use::Return:
    return builder_.ret(value);
  case Destination::Use::Value:
    return leave(*destination.next, value);
  case Destination::Use::Effect:
    return leave(*destination.next);
  case Destination::Use::Test:
    if (module_[value].type.is(kBooleans))
      return branch(value, *destination.next, *destination.whenFalse);
    return branch(is(value, Kind::False), *destination.whenFalse, *destination.next);
  }
}

void FunctionLowering::branch(ValueId condition, Label& whenTrue, Label& whenFalse) {
  if (const ir::Constant* known = module_.asConstant(condition))
    return leave(known->kind == Kind::True ? whenTrue : whenFalse);
  const ir::Builder::Arms arms = builder_.branch(condition);
  whenTrue.push_back({arms.whenTrue, {}});
  whenFalse.push_back({arms.whenFalse, {}});
}

ValueId FunctionLowering::arrive(const Label& label) {
  if (label.size() == 1) {
    builder_.moveTo(label.front().block);
    return label.front().value;
  }
  const ir::BlockId join = builder_.addBlock(label.empty() ? "dead" : "join");
  if (label.empty())
    deadBlock_ = join;
  const bool hasValue = !label.empty() && label.front().value;
  for (const Edge& edge : label) {
    builder_.moveTo(edge.block);
    builder_.jump(join, hasValue ? Values{edge.value} : Values{});
  }
  builder_.moveTo(join);
  return hasValue ? module_.addParameter(join) : module_.singleton(Kind::Unspecified);
}

ValueId FunctionLowering::is(ValueId value, const ir::Type& test) {
  const ir::Type& type = module_[value].type;
  if (test.contains(type) || !type.mayBe(test.kinds()))
    return module_.boolean(test.contains(type));
  return builder_.is(value, test);
}

ValueId FunctionLowering::check(ValueId value, const ir::Type& test, const std::string& message,
                                const Frame& frame) {
  if (test.contains(module_[value].type))
    return value;
  warnAboutLiteral(value, test.kinds(), message, frame);
  return builder_.check(value, test, message);
}

void FunctionLowering::warnAboutLiteral(ValueId value, KindSet expected, const std::string& message,
                                        const Frame& frame) {
  if (module_.asConstant(value) == nullptr || module_[value].type.mayBe(expected))
    return;
  // A failure within an inline procedure is certain only if no test there can avoid it.
  const bool isCertain = frame.clause == nullptr || frame.firstBlock == builder_.block();
  if (isCertain && isUsersCode() && builder_.block() != deadBlock_)
    program_.warn(location_, message);
}

void FunctionLowering::locate(Code code) {
  location_ = code.frame->locate(*code.expression);
  builder_.setLocation(location_);
}

void FunctionLowering::lowerNode(const Conditional& conditional, Code code,
                                 const Destination& destination) {
  for (const Conditional::Arm& arm : conditional.arms) {
    Label failed;
    lowerArm(arm, code.frame, destination, failed);
    if (failed.empty())
      return;
    arrive(failed);
  }
  lower({conditional.otherwise, code.frame}, destination);
}

void FunctionLowering::lowerArm(const Conditional::Arm& arm, Frame* frame,
                                const Destination& destination, Label& failed) {
  using Use = Destination::Use;
  const Code test = {arm.test, frame};
  if (arm.result == nullptr && (destination.use == Use::Test || destination.use == Use::Effect))
    return lower(test, {Use::Test, destination.next, &failed});

  Label passed;
  const Destination outcome = arm.isNegated ? Destination{Use::Test, &failed, &passed}
                                            : Destination{Use::Test, &passed, &failed};
  ValueId value;
  if (arm.result == nullptr || arm.variable != nullptr) {
    value = valueOf(test);
    deliver(value, outcome);
  } else {
    lower(test, outcome);
  }
  if (passed.empty())
    return;

  arrive(passed);
  if (arm.result == nullptr)
    return deliver(module_[value].type.is(kBooleans) ? module_.boolean(true) : value, destination);
  if (arm.variable != nullptr)
    bind(*arm.variable, value, *frame);
  lower({arm.result, frame}, destination);
}

void FunctionLowering::lowerNode(const Let& let, Code code, const Destination& destination) {
  for (auto step = let.steps.begin(); step != let.steps.end();) {
    if (step->isRecursive) {
      auto end = std::find_if(step, let.steps.end(), [](auto& next) { return !next.isRecursive; });
      bindRecursively({step, end}, code.frame);
      step = end;
      continue;
    }
    Label done;
    const auto use = step->variable != nullptr ? Destination::Use::Value : Destination::Use::Effect;
    lower({step->value, code.frame}, {use, &done});
    if (done.empty())
      return;
    const ValueId value = arrive(done);
    if (step->variable != nullptr)
      bind(*step->variable, value, *code.frame);
    ++step;
  }
  lower({let.body, code.frame}, destination);
}

void FunctionLowering::lowerNode(const Failure& failure, Code code,
                                 const Destination& /*destination*/) {
  Values irritants = valuesOf(failure.irritants, code.frame);
  irritants.resize(2);
  locate(code);
  builder_.fail(failure.message, irritants[0], irritants[1]);
}

void FunctionLowering::bind(const Variable& variable, ValueId value, Frame& frame) {
  builder_.name(value, variable.name);
  frame.slots[&variable] = {.value = variable.needsCell() ? builder_.makeCell(variable.name, value)
                                                          : value};
  if (frame.clause == nullptr)
    builder_.declare(variable.name, frame.slots[&variable].value);
}

ValueId FunctionLowering::requireSet(ValueId value, const Variable& variable) {
  const std::string advice = variable.advice != nullptr ? *variable.advice : "";
  const std::string message = variable.isGlobal && variable.home->isOpen
                                  ? "unbound variable " + inQuotes(variable.name) + advice +
                                        nameOddCharacters(variable.name)
                                  : inQuotes(variable.name) + " is used before it has a value";
  return builder_.name(builder_.check(value, ir::Type::anyBut(Kind::Absent), message),
                       variable.name);
}

ValueId FunctionLowering::readGlobal(const Variable& variable) {
  return builder_.name(builder_.getGlobal(program_.globalOf(variable)), variable.name);
}

ValueId FunctionLowering::compute(const Singleton& singleton, Code /*code*/) {
  return module_.singleton(singleton.kind);
}

ValueId FunctionLowering::compute(const Quotation& quotation, Code /*code*/) {
  return program_.literals.valueOf(quotation.datum, builder_);
}

ValueId FunctionLowering::compute(const SyntaxQuotation& quotation, Code /*code*/) {
  return program_.literals.valueOf(quotation, builder_);
}

ValueId FunctionLowering::compute(const Reference& reference, Code code) {
  const Variable& variable = *reference.variable;
  if (!variable.isGlobal) {
    const Slot slot = code.frame->slots.at(&variable);
    if (!slot.value)
      return valueOf(slot.lambda);
    if (!variable.needsCell())
      return slot.value;
    locate(code);
    const ValueId value = builder_.readCell(slot.value);
    if (variable.mayBeUnset)
      return requireSet(value, variable);
    if (variable.mayBeDefinedAgain)
      module_[value].type = ir::Type::anyBut(Kind::Absent);
    return value;
  }

  locate(code);
  const ValueId value = readGlobal(variable);
  if (reference.fallback == nullptr)
    return requireSet(value, variable);

  const ir::Builder::Arms arms = builder_.branch(builder_.is(value, Kind::Absent));
  Label done = {{arms.whenFalse, value}};
  builder_.moveTo(arms.whenTrue);
  leave(done, readGlobal(*reference.fallback));
  return arrive(done);
}

ValueId FunctionLowering::compute(const Assignment& assignment, Code code) {
  const Variable& variable = *assignment.variable;
  const ValueId value = valueOf({assignment.value, code.frame});
  locate(code);
  if (variable.isGlobal) {
    builder_.setGlobal(program_.globalOf(variable), value);
  } else {
    builder_.writeCell(code.frame->slots.at(&variable).value, value);
  }
  return module_.singleton(Kind::Unspecified);
}

ValueId FunctionLowering::compute(const PrimitiveCall& call, Code code) {
  const ir::PrimitiveInfo& info = ir::infoOf(call.primitive);
  Values arguments = valuesOf(call.arguments, code.frame);
  // A string literal is a Text, except where a primitive takes a String.
  for (size_t i = 0; i < info.parameters.size(); ++i) {
    const ir::Constant* text = module_.asConstant(arguments[i]);
    if (text != nullptr && text->kind == Kind::Text && info.parameters[i].type.is(Kind::String))
      arguments[i] = module_.string(text->bytes);
  }
  locate(code);
  if (checksForNumbers(info))
    for (ValueId argument : arguments)
      warnAboutLiteral(argument, kNumbers, "not a number", *code.frame);
  const ValueId result = builder_.primitive(program_.primitiveFor(call.primitive), arguments);
  return info.isVoid && !info.result.type.isNone() ? module_.singleton(Kind::Unspecified) : result;
}

ValueId FunctionLowering::compute(const TypeTest& test, Code code) {
  return is(valueOf({test.subject, code.frame}), program_.typeOf(test.set));
}

ValueId FunctionLowering::compute(const TypeCheck& typeCheck, Code code) {
  const ValueId subject = valueOf({typeCheck.subject, code.frame});
  locate(code);
  return check(subject, program_.typeOf(typeCheck.set), typeCheck.message, *code.frame);
}

ValueId FunctionLowering::compute(const Make& make, Code code) {
  Values fields = valuesOf(make.fields, code.frame);
  locate(code);
  return builder_.make(program_.layoutOf(*make.layout), fields);
}

ValueId FunctionLowering::compute(const Load& load, Code code) {
  const ValueId object = valueOf({load.object, code.frame});
  return builder_.load(program_.fieldOf(*load.layout, load.field), object);
}

ValueId FunctionLowering::compute(const Store& store, Code code) {
  const ValueId object = valueOf({store.object, code.frame});
  const ValueId value = valueOf({store.value, code.frame});
  builder_.store(program_.fieldOf(*store.layout, store.field), object, value);
  return module_.singleton(Kind::Unspecified);
}

} // namespace ingot::scheme
