#include "frontend/ir/builder.h"

#include "frontend/ir/primitive.h"

namespace ingot::ir {

Builder::Builder(Module& module, FunctionId function)
    : module_(module), function_(function), block_(module[function].entry()) {
  setLocation(module[function].span);
}

Builder::Builder(Module& module, BlockId block, SiteId site)
    : module_(module), function_(module[block].function), block_(block), site_(site) {}

void Builder::setLocation(Span span) {
  if (!site_ || module_.sites[site_].span != span)
    site_ = module_.sites.add({.span = span, .function = function_, .scope = scope()});
}

LocalId Builder::scope() const {
  return site_ ? module_.sites[site_].scope : LocalId();
}

void Builder::setScope(LocalId innermost) {
  if (innermost == scope())
    return;
  Site site = module_.sites[site_];
  site.scope = innermost;
  site_ = module_.sites.add(site);
}

void Builder::declare(std::string_view variable, ValueId value) {
  if (!module_.isForDebugger || module_[function_].isLibrary)
    return;
  LocalId local = module_.locals.add({.name = std::string(variable), .outer = scope()});
  append(Op::Declare, local.index, {value}, Kind::Unspecified);
  setScope(local);
}

bool Builder::isTerminated() const {
  const ValueList& instructions = module_[block_].instructions;
  return !instructions.empty() && module_[instructions.back()].isTerminator();
}

ValueId Builder::name(ValueId value, std::string_view text) {
  Instruction& instruction = module_[value];
  if (instruction.op != Op::Constant && instruction.name.empty())
    instruction.name = module_.nameOf(text);
  return value;
}

ValueId Builder::append(Instruction instruction) {
  if (isTerminated())
    block_ = addBlock("dead");
  instruction.block = block_;
  if (!instruction.site)
    instruction.site = site_;
  ValueId value = module_.values.add(std::move(instruction));
  module_[block_].instructions.push_back(value);
  return value;
}

ValueId Builder::append(Op op, uint32_t immediate, ValueList operands, Type type) {
  return append(
      {.op = op, .immediate = immediate, .operands = std::move(operands), .type = std::move(type)});
}

ValueId Builder::make(LayoutId layout, ValueList fields) {
  return append(Op::Make, layout.index, std::move(fields), module_.typeOf(layout));
}

ValueId Builder::load(FieldId field, ValueId object) {
  return append(Op::Load, field.index, {object}, Type::any());
}

void Builder::store(FieldId field, ValueId object, ValueId value) {
  append(Op::Store, field.index, {object, value}, Kind::Unspecified);
}

ValueId Builder::getGlobal(GlobalId global) {
  return append(Op::GetGlobal, global.index, {}, Type::any());
}

void Builder::setGlobal(GlobalId global, ValueId value) {
  append(Op::SetGlobal, global.index, {value}, Kind::Unspecified);
}

ValueId Builder::getMember(ValueId instance, std::string_view member) {
  return append(Op::GetMember, 0, {instance, module_.symbol(std::string(member))}, Type::any());
}

void Builder::setMember(ValueId instance, std::string_view member, ValueId value) {
  append(Op::SetMember, 0, {instance, module_.symbol(std::string(member)), value},
         Kind::Unspecified);
}

ValueId Builder::makeCell(std::string_view variable, ValueId initial) {
  return name(make(module_.addCellLayout(variable), {initial}), variable);
}

ValueId Builder::readCell(ValueId cell) {
  return name(load(module_[module_[cell].layout()].fields[0], cell), module_[cell].name);
}

void Builder::writeCell(ValueId cell, ValueId value) {
  store(module_[module_[cell].layout()].fields[0], cell, name(value, module_[cell].name));
}

ValueId Builder::is(ValueId value, Type test) {
  return append(Op::Is, module_.tests.add(std::move(test)).index, {value}, kBooleans);
}

ValueId Builder::check(ValueId value, Type test, std::string message) {
  Type checked = module_[value].type & test;
  return append(Op::Check, module_.tests.add(std::move(test)).index,
                {value, module_.string(std::move(message))}, std::move(checked));
}

ValueId Builder::narrow(ValueId value, Type test) {
  Type narrowed = module_[value].type & test;
  return append(Op::Narrow, module_.tests.add(std::move(test)).index, {value}, std::move(narrowed));
}

ValueId Builder::closure(FunctionId function) {
  ValueId value = append(Op::Closure, function.index, {}, module_.typeOf(function));
  return name(value, module_[function].name);
}

ValueId Builder::call(ValueId callee, std::span<const ValueId> arguments) {
  ValueList operands = {callee};
  operands.insert(operands.end(), arguments.begin(), arguments.end());
  return append(Op::Call, 0, std::move(operands), Type::any());
}

void Builder::tailCall(ValueId callee, std::span<const ValueId> arguments) {
  ValueId result = call(callee, arguments);
  module_[result].frame = Frame::Replaced;
  ret(result);
}

ValueId Builder::primitive(Primitive primitive, ValueList arguments) {
  return append(Op::Primitive, static_cast<uint32_t>(primitive), std::move(arguments),
                infoOf(primitive).result.type);
}

void Builder::jump(BlockId target, ValueList arguments) {
  append({.op = Op::Jump, .operands = std::move(arguments), .targets = {target}, .type = {}});
}

Builder::Arms Builder::branch(ValueId condition) {
  Arms arms = {addBlock("then"), addBlock("else")};
  append({.op = Op::Branch,
          .operands = {condition},
          .targets = {arms.whenTrue, arms.whenFalse},
          .type = {}});
  return arms;
}

void Builder::ret(ValueId value) {
  append(Op::Return, 0, {value}, {});
}

void Builder::unreachable() {
  append(Op::Unreachable, 0, {}, {});
}

void Builder::fail(std::string message, ValueId irritant, ValueId secondIrritant) {
  auto orAbsent = [&](ValueId value) { return value ? value : module_.absent(); };
  primitive(Primitive::Fail,
            {module_.string(std::move(message)), orAbsent(irritant), orAbsent(secondIrritant)});
  unreachable();
}

void Builder::require(ValueId condition, std::string message, ValueId irritant,
                      ValueId secondIrritant) {
  Arms arms = branch(condition);
  module_[arms.whenTrue].name = module_.nameOf("ok");
  module_[arms.whenFalse].name = module_.nameOf("fail");
  moveTo(arms.whenFalse);
  fail(std::move(message), irritant, secondIrritant);
  moveTo(arms.whenTrue);
}

} // namespace ingot::ir
