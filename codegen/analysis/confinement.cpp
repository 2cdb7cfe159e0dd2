#include "codegen/analysis/confinement.h"

#include "codegen/analysis/function_uses.h"
#include "codegen/analysis/queries.h"
#include "frontend/ir/primitive.h"

#include <utility>

namespace ingot::analysis {
namespace {

using namespace ir;

class LeakFinder {
public:
  explicit LeakFinder(const Module& module) : module_(module) {}

  SideTable<ValueId, bool> run() {
    const FreeValues free = findFreeValues(module_);
    forEachInstruction(module_, [&](ValueId value, const Instruction& instruction) {
      if (instruction.op == Op::Closure)
        for (ValueId captured : free[instruction.function()])
          flow(captured, value);
      for (size_t i = 0; i < instruction.operands.size(); ++i)
        if (!module_.asConstant(instruction.operands[i]) && !follow(value, i))
          leaked_.push_back(instruction.operands[i]);
    });

    SideTable<ValueId, bool> leaks;
    while (!leaked_.empty()) {
      ValueId value = leaked_.back();
      leaked_.pop_back();
      if (!std::exchange(leaks[value], true))
        leaked_.insert(leaked_.end(), sources_[value].begin(), sources_[value].end());
    }
    return leaks;
  }

private:
  void flow(ValueId from, ValueId to) { sources_[to].push_back(from); }

  /// Records where one operand of an instruction goes. Gives false if that cannot be told.
  bool follow(ValueId value, size_t index) {
    const Instruction& user = module_[value];
    ValueId operand = user.operands[index];
    switch (user.op) {
    case Op::Is:
      return true;
    case Op::Check:
    case Op::Narrow:
    case Op::Exclude:
      flow(operand, value);
      // What fails a check goes to the error handler.
      return user.op != Op::Check || module_[user.test()].contains(Kind::Function);
    case Op::Jump:
      flow(operand, module_[user.targets[0]].parameters[index]);
      return true;
    case Op::CallKnown:
      if (index > 0)
        pass(operand, user.function(), index - 1);
      return true;
    case Op::Call:
      return index == 0 || passesContinuation(module_, user) || passToEach(user, index);
    case Op::Primitive:
      return infoOf(user.primitive()).flow == Flow::Borrows;
    default:
      return false;
    }
  }

  void pass(ValueId argument, FunctionId callee, size_t position) {
    if (!module_[callee].isRemoved())
      flow(argument, module_.parametersOf(callee)[position]);
  }

  bool passToEach(const Instruction& call, size_t index) {
    const Type& callees = module_[call.operands[0]].type;
    if (callees.wholeKinds().intersects(kCallables) || !callees.is(Kind::Function))
      return false;
    for (Origin origin : callees.origins()) {
      FunctionId callee = {origin.index};
      if (index > module_[callee].arity.fixed())
        return false;
      pass(call.operands[index], callee, index - 1);
    }
    return true;
  }

  const Module& module_;
  /// The values that leak if this one does.
  SideTable<ValueId, std::vector<ValueId>> sources_;
  std::vector<ValueId> leaked_;
};

} // namespace

bool passesContinuation(const Module& module, const Instruction& instruction) {
  if (instruction.op != Op::Call || instruction.operands.size() != 2)
    return false;
  const Instruction& callee = module[withoutAliases(module, instruction.operands[0])];
  return callee.is(Primitive::Capturer) || callee.is(Primitive::Marker);
}

SideTable<ValueId, bool> findLeaks(const Module& module) {
  return LeakFinder(module).run();
}

} // namespace ingot::analysis
