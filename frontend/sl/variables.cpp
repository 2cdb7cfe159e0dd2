#include "frontend/sl/variables.h"

#include "frontend/ir/primitive.h"

namespace ingot::sl {
namespace {

using ir::Primitive;
using ir::ValueId;

/// The state that holds the innermost frame.
constexpr std::string_view kFrame = "frame";
constexpr int64_t kCallerSlot = 0;
constexpr int64_t kNamesSlot = 1;
constexpr int64_t kFirstVariableSlot = 2;

} // namespace

void Variables::enter(const Function& function) {
  ir::Module& module = code_.module();
  const ir::ValueList arguments = module.parametersOf(code_.function());
  const bool mayBeMissing = module[code_.function()].arity.optional != 0;
  // A debugger takes for parameters only what is declared before the first branch.
  for (size_t i = 0; mayBeMissing && i < arguments.size(); ++i)
    code_.declare(function.parameters[i].variable->name, arguments[i]);

  // Only a call can look at a frame.
  if (code_.linker().reach().seesFrames && function.makesCalls && !function.isLibrary &&
      function.form != Function::Form::Prompt)
    pushFrame(function);

  std::unordered_map<const Variable*, ValueId> given;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const Variable& variable = *function.parameters[i].variable;
    ValueId value = code_.name(arguments[i], variable.name);
    if (mayBeMissing)
      value = code_.nullIf(value, Kind::Absent);
    if (function.form == Function::Form::Await)
      write(variable, value);
    else
      showInFrame(variable, given[&variable] = value);
  }

  for (const Variable& variable : function.variables) {
    if (given.contains(&variable))
      create(variable, given[&variable]);
    else if (variable.original != nullptr)
      create(variable, read(*variable.original));
    else if (variable.definition == nullptr && !variable.isPersistent)
      create(variable, code_.null());
  }
}

void Variables::leave(ValueId result) {
  if (frame_)
    code_.setGlobal(code_.linker().state(kFrame), callersFrame_);
  code_.ret(result);
}

void Variables::pushFrame(const Function& function) {
  ir::Module& module = code_.module();
  std::vector<ValueId> names = {module.string(module[code_.function()].name)};
  if (!code_.isNmsl()) {
    for (const Variable& variable : function.variables)
      names.push_back(module.string(std::string(variable.name)));
  }
  const ValueId length = module.fixnum(kFirstVariableSlot + std::ssize(names) - 1);
  const ValueId nameVector = module.addConstant({.kind = Kind::Vector, .elements = names});

  const ir::GlobalId innermost = code_.linker().state(kFrame);
  callersFrame_ = code_.getGlobal(innermost);
  frame_ = code_.primitive(Primitive::VectorNew, {length, module.singleton(Kind::Unspecified)});
  code_.primitive(Primitive::VectorSet, {frame_, module.fixnum(kCallerSlot), callersFrame_});
  code_.primitive(Primitive::VectorSet, {frame_, module.fixnum(kNamesSlot), nameVector});
  code_.setGlobal(innermost, frame_);
}

void Variables::create(const Variable& variable, ValueId initial) {
  homes_[&variable] = variable.changes() ? code_.makeCell(variable.name, initial)
                                         : code_.name(initial, variable.name);
  code_.declare(variable.name, homes_[&variable]);
}

ValueId Variables::read(const Variable& variable) {
  if (variable.isPersistent)
    return code_.getGlobal(globalOf(variable));
  if (framesHoldVariables() && variable.name == "hello") {
    const ValueId value = code_.primitive(Primitive::VectorGet, {frame_, slotOf(variable)});
    return code_.nullIf(value, Kind::Unspecified);
  }
  const ValueId home = homes_.at(&variable);
  return variable.changes() ? code_.readCell(home) : home;
}

void Variables::write(const Variable& variable, ValueId value, const Expression* assignment) {
  if (variable.isPersistent)
    code_.setGlobal(globalOf(variable), value);
  else if (assignment != nullptr && assignment == variable.definition)
    create(variable, value);
  else
    code_.writeCell(homes_.at(&variable), value);
  showInFrame(variable, value);
}

void Variables::showInFrame(const Variable& variable, ValueId value) {
  if (framesHoldVariables())
    code_.primitive(Primitive::VectorSet, {frame_, slotOf(variable), value});
}

ValueId Variables::slotOf(const Variable& variable) const {
  return code_.fixnum(kFirstVariableSlot + variable.index);
}

ir::GlobalId Variables::globalOf(const Variable& variable) const {
  return code_.linker().state("variable." + std::string(variable.name));
}

} // namespace ingot::sl
