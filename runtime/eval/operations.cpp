#include "runtime/eval/operations.h"

#include "frontend/ir/foreign.h"
#include "runtime/abi/failure.h"
#include "runtime/eval/watches.h"

#include <unordered_set>

namespace ingot::eval {

using handlers::Form;
using ir::Op;
using ir::ValueId;

namespace {

bool isOfPair(const ir::Module& module, const ir::Instruction& access) {
  return access.field() == module.carField() || access.field() == module.cdrField();
}

} // namespace

std::optional<Guard> Operations::guardOf(ValueId step) const {
  const ir::Instruction& instruction = module_[step];
  const ir::ValueList& operands = instruction.operands;
  switch (instruction.op) {
  case Op::GetGlobal:
    return Guard{.hasPresentResult = true};
  case Op::GetMember:
    return Guard{{{operands[0], Kind::Instance}}, true};
  case Op::SetMember:
    return Guard{{{operands[0], Kind::Instance}}};
  case Op::Call:
    return Guard{{{operands[0], kCallables}}};
  case Op::Load:
    if (!isOfPair(module_, instruction))
      return std::nullopt;
    return Guard{{{operands[0], Kind::Pair}}};
  case Op::Primitive: {
    if (handlers::primitive(instruction.primitive(), {.isGuarded = true}) == nullptr)
      return std::nullopt;
    Guard guard;
    for (size_t i = 0; i < operands.size(); ++i)
      guard.operands.emplace_back(operands[i],
                                  ir::infoOf(instruction.primitive()).parameters[i].type.kinds());
    return guard;
  }
  default:
    return std::nullopt;
  }
}

void Operations::emit(ValueId step, Label slow, std::optional<Exit> exit) {
  const ir::Instruction& instruction = module_[step];
  emitter_.releaseScratch();
  switch (instruction.op) {
  case Op::Make:
    return emitMake(step);
  case Op::Load:
    return emitLoad(step, slow);
  case Op::Store:
    return emitStore(instruction);
  case Op::GetGlobal:
    if (slow)
      emitter_.emit(handlers::getPresentGlobal, slow);
    else
      emitter_.emit(handlers::getGlobal);
    return emitter_.append(unit_.linker.addressOf(instruction.global()), resultOf(step));
  case Op::SetGlobal:
    breakWatchOf(unit_.linker.addressOf(instruction.global()));
    return emitter_.emit(handlers::setGlobal, unit_.linker.addressOf(instruction.global()),
                         emitter_.use(instruction.operands[0]));
  case Op::GetMember:
  case Op::SetMember:
    return emitMemberAccess(step, slow);
  case Op::Is:
    return emitTest(step, exit);
  case Op::Call:
    return emitCall(step, slow);
  case Op::Primitive:
    return isForeignCall(instruction) ? emitForeignCall(step) : emitPrimitive(step, slow, exit);
  default:
    runtime::die("internal error: the evaluator was given an operation that only a pass makes");
  }
}

void Operations::append(const std::vector<Register>& registers) {
  for (const Register operand : registers)
    emitter_.append(operand);
}

void Operations::emitMake(ValueId step) {
  const ir::Instruction& make = module_[step];
  if (unit_.scopes.isVariable(step)) {
    emitter_.move(make.operands[0], registerOf(step));
    return;
  }
  const std::vector<Register> fields = emitter_.useAll(make.operands);
  if (make.layout() == module_.pairLayout())
    emitter_.emitAt(make.site, handlers::makePair);
  else
    emitter_.emitAt(make.site, handlers::makeObject, unit_.linker.headerOf(make.layout()),
                    static_cast<Word>(fields.size()));
  append(fields);
  emitter_.append(resultOf(step));
}

void Operations::emitLoad(ValueId step, Label slow) {
  const ir::Instruction& load = module_[step];
  const ValueId object = unit_.scopes.rootOf(load.operands[0]);
  const int32_t offset = unit_.linker.offsetOf(load.field());
  if (unit_.scopes.isVariable(object))
    emitter_.move(object, registerOf(step));
  else if (slow)
    emitter_.emit(handlers::loadFromPair, slow, emitter_.use(object), offset, resultOf(step));
  else
    emitter_.emit(isOfPair(module_, load) ? handlers::loadFromFormerPair : handlers::load,
                  emitter_.use(object), offset, resultOf(step));
}

void Operations::emitStore(const ir::Instruction& store) {
  if (const ValueId object = unit_.scopes.rootOf(store.operands[0]);
      unit_.scopes.isVariable(object)) {
    emitter_.move(store.operands[1], registerOf(object));
    return;
  }
  const std::vector<Register> operands = emitter_.useAll(store.operands);
  emitter_.emit(isOfPair(module_, store) ? handlers::storeInFormerPair : handlers::store,
                operands[0], unit_.linker.offsetOf(store.field()), operands[1]);
}

void Operations::emitMemberAccess(ValueId step, Label slow) {
  const ir::Instruction& access = module_[step];
  const bool isGet = access.op == Op::GetMember;
  const Register instance = emitter_.use(access.operands[0]);
  const Register member = isGet ? registerOf(step) : emitter_.use(access.operands[2]);
  const Label cache = emitter_.cacheOf(step);
  if (slow)
    emitter_.emit(isGet ? handlers::getCachedMember : handlers::setCachedMember, slow, cache);
  else
    emitter_.emitAt(access.site, isGet ? handlers::getMember : handlers::setMember, cache,
                    unit_.linker.memberNamedBy(access));
  if (isGet)
    emitter_.append(instance, Result{member});
  else
    emitter_.append(instance, member);
}

void Operations::emitTest(ValueId step, std::optional<Exit> exit) {
  const Register subject = emitter_.use(module_[step].operands[0]);
  const ir::Type& test = module_[module_[step].test()];
  if (exit) {
    emitter_.branch(subject, test, exit->jumpsIf, exit->target);
    return;
  }
  const Label failed = unit_.code.newLabel();
  const Label done = unit_.code.newLabel();
  emitter_.branch(subject, test, false, failed);
  emitter_.emit(handlers::immediate, abi::kTrue, resultOf(step));
  emitter_.emitLast(handlers::jump, done);
  unit_.code.bind(failed);
  emitter_.emit(handlers::immediate, abi::kFalse, resultOf(step));
  unit_.code.bind(done);
}

void Operations::emitCall(ValueId step, Label slow) {
  const ir::Instruction& call = module_[step];
  const Register callee = emitter_.use(call.operands[0]);
  const std::vector<Register> arguments = emitter_.useAll(std::span(call.operands).subspan(1));
  emitter_.emitCallAt(call.site, handlers::call(arguments.size(), call.isTailCall()), slow, callee);
  if (arguments.size() > abi::kRegisterArguments)
    emitter_.append(static_cast<Word>(arguments.size()));
  append(arguments);
  if (call.isTailCall())
    emitter_.stop();
  else
    emitter_.append(resultOf(step));
}

void Operations::emitForeignCall(ValueId step) {
  const ir::Instruction& call = module_[step];
  const std::vector<Register> operands = emitter_.useAll(call.operands);
  const Result result = resultOf(step);
  emitter_.emitAt(call.site, handlers::makeObject,
                  abi::Header::sized(Kind::Tuple, abi::Format::Values, operands.size()),
                  static_cast<Word>(operands.size()));
  append(operands);
  emitter_.append(result);
  emitter_.emitAt(call.site, handlers::primitive(call.primitive(), {}), result.to, result);
}

std::optional<uint64_t> Operations::asImmediate(const ir::Instruction& call, size_t index) const {
  const ValueId root = unit_.scopes.rootOf(call.operands[index]);
  const ir::OperandType& parameter = ir::infoOf(call.primitive()).parameters[index];
  const ir::Constant* constant = module_.asConstant(root);
  if (constant == nullptr || !parameter.type.mayBe(constant->kind))
    return std::nullopt;
  if (parameter.representation != ir::Representation::Tagged)
    return constant->scalar;
  const std::optional<Value> value = unit_.linker.asImmediate(root);
  return value ? std::optional(value->bits) : std::nullopt;
}

void Operations::emitPrimitive(ValueId step, Label slow, std::optional<Exit> exit) {
  const ir::Instruction& call = module_[step];
  Form form = {.isGuarded = static_cast<bool>(slow)};
  if (exit)
    form.outcome = exit->jumpsIf ? Form::Outcome::JumpIfTrue : Form::Outcome::JumpIfFalse;

  std::optional<uint64_t> immediate;
  std::vector<std::optional<Register>> arguments(call.operands.size());
  for (size_t i = 0; i < arguments.size(); ++i) {
    Form withImmediate = form;
    withImmediate.immediate = i == 0 ? Form::Immediate::First : Form::Immediate::Second;
    if (!immediate && arguments.size() == 2 &&
        handlers::primitive(call.primitive(), withImmediate) != nullptr) {
      immediate = asImmediate(call, i);
      if (immediate) {
        form = withImmediate;
        continue;
      }
    }
    arguments[i] = emitter_.use(call.operands[i]);
  }

  const Handler handler = handlers::primitive(call.primitive(), form);
  if (slow)
    emitter_.emit(handler, slow);
  else
    emitter_.emitAt(call.site, handler);
  for (const std::optional<Register> argument : arguments) {
    if (argument)
      emitter_.append(*argument);
    else
      emitter_.append(immediate.value_or(0));
  }
  if (exit)
    emitter_.append(exit->target);
  else if (!ir::infoOf(call.primitive()).isVoid)
    emitter_.append(resultOf(step));
}

/// A closure that captures a later one of the run gets it once that exists.
void Operations::emitClosures(std::span<const ValueId> run) {
  struct Patch {
    ValueId closure;
    size_t index;
    ValueId captured;
  };
  std::vector<Patch> patches;
  std::unordered_set<ValueId> unmade(run.begin(), run.end());

  for (const ValueId step : run) {
    emitter_.releaseScratch();
    const ir::FunctionId function = module_[step].function();
    const std::vector<ValueId>& captures = unit_.scopes.of(function).captures;
    if (Closure::kFixedSlots + captures.size() > abi::Header::kMaxSlots)
      runtime::die("a function uses too many variables of the functions around it");

    std::vector<Register> registers;
    for (const ValueId captured : captures) {
      if (unmade.contains(captured))
        patches.push_back({step, registers.size(), captured});
      registers.push_back(unmade.contains(captured) ? Register::Self : emitter_.use(captured));
    }
    emitter_.emitAt(module_[step].site, handlers::makeClosure,
                    unit_.linker.headerOf(function, captures.size()),
                    unit_.linker.labelOf(function));
    append(registers);
    emitter_.append(resultOf(step));
    unmade.erase(step);
  }

  for (const auto [closure, index, captured] : patches) {
    const size_t offset =
        sizeof(Closure) + (index * abi::kWordSize) - static_cast<size_t>(Closure::kTag);
    emitter_.emit(handlers::store, registerOf(closure), static_cast<Word>(offset),
                  registerOf(captured));
  }
}

void Operations::emitFailure(const ir::Instruction& check) {
  emitter_.releaseScratch();
  emitter_.emitAt(check.site, handlers::failCheck, emitter_.use(check.operands[0]),
                  unit_.linker.indexOf(check.operands[1]));
  emitter_.stop();
}

} // namespace ingot::eval
