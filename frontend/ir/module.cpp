#include "frontend/ir/module.h"

#include "frontend/ir/foreign.h"
#include "frontend/ir/primitive.h"
#include "frontend/support/digits.h"

namespace ingot::ir {

bool Instruction::acts() const {
  switch (op) {
  case Op::Store:
  case Op::SetGlobal:
  case Op::SetMember:
  case Op::Check:
  case Op::Declare:
    return true;
  case Op::Primitive:
    return infoOf(primitive()).effect == Effect::Acts;
  default:
    return isCall() || isTerminator();
  }
}

bool Instruction::hasResult() const {
  if (op == Op::Primitive)
    return !infoOf(primitive()).isVoid;
  return !acts() || isCall() || op == Op::Check;
}

Int128 Constant::asInteger() const {
  if (kind == Kind::Fixnum)
    return scalar;
  const bool isNegative = bytes.starts_with('-');
  const Int128 magnitude = valueOfDigits(bytes.substr(isNegative ? 1 : 0), 16).value_or(0);
  return isNegative ? -magnitude : magnitude;
}

Module::Module() {
  const std::array<std::string, 2> names = {"car", "cdr"};
  pairLayout_ = addLayout(Kind::Pair, "pair", "", names);
  for (FieldId field : layouts[pairLayout_].fields)
    fields[field].isShared = true;
}

FunctionId Module::addFunction(Function function) {
  FunctionId id = functions.add(std::move(function));
  BlockId entry = addBlock(id, "entry");
  for (uint32_t i = 0; i < functions[id].arity.parameterCount(); ++i)
    addParameter(entry);
  return id;
}

BlockId Module::addBlock(FunctionId function, DebugName name) {
  BlockId block = blocks.add({.function = function, .name = name});
  functions[function].blocks.push_back(block);
  return block;
}

ValueId Module::addParameter(BlockId block, DebugName name) {
  ValueId parameter = values.add({.op = Op::Parameter, .block = block, .name = name});
  blocks[block].parameters.push_back(parameter);
  return parameter;
}

DebugName Module::nameOf(std::string_view text) {
  if (text.empty())
    return {};
  const auto known = names_.find(text);
  return DebugName(known != names_.end() ? *known : *names_.emplace(text).first);
}

LayoutId Module::addLayout(Kind kind, std::string name, std::string printedForm,
                           std::span<const std::string> fieldNames) {
  Layout layout = {.kind = kind, .name = std::move(name), .printedForm = std::move(printedForm)};
  for (const std::string& fieldName : fieldNames) {
    auto slot = static_cast<uint32_t>(layout.fields.size());
    layout.fields.push_back(fields.add({.name = fieldName, .slot = slot}));
  }
  return layouts.add(std::move(layout));
}

LayoutId Module::addCellLayout(std::string_view variable) {
  const std::string name(variable);
  return addLayout(Kind::Cell, "cell." + name, "", {&name, 1});
}

LayoutId Module::tupleLayout(uint32_t size) {
  LayoutId& id = tupleLayouts_[size];
  if (!id) {
    Layout layout = {.kind = Kind::Tuple, .name = "tuple" + std::to_string(size)};
    for (uint32_t slot = 0; slot < size; ++slot)
      layout.fields.push_back(
          fields.add({.name = "item" + std::to_string(slot), .slot = slot, .isShared = true}));
    id = layouts.add(std::move(layout));
  }
  return id;
}

ValueId Module::singleton(Kind kind) {
  ValueId& value = singletons_[static_cast<size_t>(kind)];
  if (!value)
    value = intern({.kind = kind});
  return value;
}

ValueId Module::fixnum(int64_t number) {
  return intern({.kind = Kind::Fixnum, .scalar = number});
}

ValueId Module::integer(Int128 number) {
  if (number >= kMinFixnum && number <= kMaxFixnum)
    return fixnum(static_cast<int64_t>(number));
  return intern(
      {.kind = Kind::Bignum,
       .scalar = static_cast<int64_t>(number),
       .bytes = number < 0 ? "-" + hexadecimalDigits(-number) : hexadecimalDigits(number)});
}

ValueId Module::floating(double number) {
  return intern({.kind = Kind::Float, .scalar = std::bit_cast<int64_t>(number)});
}

ValueId Module::character(char32_t codePoint) {
  return intern({.kind = Kind::Char, .scalar = codePoint});
}

ValueId Module::string(std::string bytes) {
  return intern({.kind = Kind::String, .bytes = std::move(bytes)});
}

ValueId Module::symbol(std::string name) {
  return intern({.kind = Kind::Symbol, .bytes = std::move(name)});
}

ValueId Module::staticClosure(FunctionId function) {
  return intern({.kind = functions[function].kind, .scalar = function.index});
}

ValueId Module::staticClass(ClassId klass) {
  return intern({.kind = Kind::Class, .scalar = klass.index});
}

ValueId Module::represent(ValueId constant, Representation representation) {
  return intern(*asConstant(constant), representation);
}

size_t Module::ConstantHash::operator()(const ConstantKey& key) const {
  const auto& [kind, representation, scalar, bytes] = key;
  return std::hash<std::string>()(bytes) + static_cast<size_t>(scalar) + static_cast<size_t>(kind);
}

ValueId Module::intern(Constant constant, Representation representation) {
  ValueId& value = interned_[{constant.kind, representation, constant.scalar, constant.bytes}];
  if (!value) {
    value = addConstant(std::move(constant));
    values[value].representation = representation;
  }
  return value;
}

ValueId Module::addConstant(Constant constant) {
  Type type = constant.kind;
  if (constant.kind == Kind::Fixnum)
    type = Range{constant.scalar, constant.scalar};
  else if (constant.kind == Kind::Bignum && constant.asInteger() > 0)
    type = constant.asInteger() <= UINT64_MAX ? kWordBignums : kHugeBignums;
  else if (kCallables.contains(constant.kind))
    type = Origin{constant.kind, static_cast<uint32_t>(constant.scalar)};
  ConstantId id = constants.add(std::move(constant));
  return values.add({.op = Op::Constant, .immediate = id.index, .type = std::move(type)});
}

ValueId Module::liveValue(uint32_t datumIndex) {
  ValueId value = intern({.kind = Kind::Internal, .scalar = datumIndex});
  values[value].type = Type::anyBut(Kind::Absent);
  return value;
}

void Module::replaceValues(Table<Instruction> renumbered,
                           const SideTable<ValueId, ValueId>& numbers) {
  values = std::move(renumbered);
  const auto renumber = [&](ValueId& constant) { constant = numbers[constant]; };
  std::ranges::for_each(std::views::values(interned_), renumber);
  std::ranges::for_each(singletons_, renumber);
  for (ConstantId constant : constants.ids())
    std::ranges::for_each(constants[constant].elements, renumber);
  for (ClassId id : classes.ids()) {
    Class& klass = classes[id];
    renumber(klass.printedForm);
    renumber(klass.printedInstance);
    for (auto [name, method] : std::exchange(klass.methods, {}))
      klass.methods.emplace_hint(klass.methods.end(), numbers[name], method);
  }
}

Type Module::typeOf(LayoutId layout) const {
  if (layout == pairLayout_)
    return Kind::Pair;
  if (FunctionId function = layouts[layout].function)
    return typeOf(function);
  return Origin{layouts[layout].kind, layout.index};
}

Type Module::typeOf(FunctionId function) const {
  return Origin{functions[function].kind, function.index};
}

std::vector<FunctionId> Module::liveFunctions() const {
  std::vector<FunctionId> live;
  for (FunctionId function : functions.ids())
    if (!functions[function].isRemoved())
      live.push_back(function);
  return live;
}

/// The kind of a value can be read in two representations.
static Representation testedRepresentation(const Instruction& value) {
  return value.representation == Representation::Either ? Representation::Either
                                                        : Representation::Tagged;
}

Representation Module::neededRepresentation(const Instruction& user, size_t operand) const {
  switch (user.op) {
  case Op::Make:
    return fields[layouts[user.layout()].fields[operand]].representation;
  case Op::Store:
    return operand == 1 ? fields[user.field()].representation : Representation::Tagged;
  case Op::SetGlobal:
    return globals[user.global()].representation;
  case Op::Narrow:
  case Op::Exclude:
    return user.representation;
  case Op::Box:
    return values[user.operands[0]].representation;
  case Op::Unbox: {
    const Representation from = values[user.operands[0]].representation;
    const auto [narrower, wider] = std::minmax(from, user.representation);
    const bool staysRaw = narrower == Representation::Float && wider == Representation::Either;
    return staysRaw ? from : Representation::Tagged;
  }
  case Op::Is:
  case Op::Check:
    return testedRepresentation(values[user.operands[operand]]);
  case Op::CallDirect:
    return values[parametersOf(user.function())[operand]].representation;
  case Op::Primitive:
    if (operand > 0 && isForeignCall(user))
      return signatureOf(*this, user).parameters[operand - 1].representation();
    return infoOf(user.primitive()).parameters[operand].representation;
  case Op::Jump:
    return values[blocks[user.targets[0]].parameters[operand]].representation;
  case Op::Branch:
    return Representation::Bool;
  case Op::Return:
    return functions[blocks[user.block].function].resultRepresentation;
  default:
    return Representation::Tagged;
  }
}

Representation Module::givenRepresentation(const Instruction& instruction) const {
  switch (instruction.op) {
  case Op::Load:
    return fields[instruction.field()].representation;
  case Op::GetGlobal:
    return globals[instruction.global()].representation;
  case Op::Is:
    return Representation::Bool;
  case Op::Narrow:
  case Op::Exclude:
    return values[instruction.operands[0]].representation;
  case Op::Check:
    return testedRepresentation(values[instruction.operands[0]]);
  case Op::CallDirect:
    return functions[instruction.function()].resultRepresentation;
  case Op::Primitive:
    return infoOf(instruction.primitive()).result.representation;
  case Op::Parameter:
  case Op::Unbox:
    return instruction.representation;
  default:
    return Representation::Tagged;
  }
}

} // namespace ingot::ir
