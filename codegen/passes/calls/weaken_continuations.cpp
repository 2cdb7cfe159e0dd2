// A continuation that cannot outlive the function that receives it is only ever used to escape, so
// a mark on the stack serves in place of a copy. Within that function itself, to call it is to
// return. If those are the only calls, the function needs no mark either, and is called like any
// other.
#include "codegen/analysis/confinement.h"
#include "codegen/analysis/queries.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/tools/rewriting.h"
#include "frontend/ir/primitive.h"

#include <algorithm>

namespace ingot::passes {
namespace {

using namespace ir;

/// The instructions that use each value, under any of its names.
using Users = SideTable<ValueId, ValueList>;

Users findUsers(const Module& module) {
  Users users;
  analysis::forEachInstruction(module, [&](ValueId value, const Instruction& instruction) {
    for (ValueId operand : instruction.operands)
      users[analysis::withoutAliases(module, operand)].push_back(value);
  });
  return users;
}

/// The function that an instruction passes a continuation to, if it is known.
FunctionId receiverOf(const Module& module, const Instruction& instruction) {
  if (!analysis::passesContinuation(module, instruction))
    return {};
  FunctionId receiver = analysis::functionNamedBy(module, instruction.operands[1]);
  bool takesOne = receiver && module[receiver].arity.required == 1 &&
                  module[receiver].arity.parameterCount() == 1;
  return takesOne ? receiver : FunctionId();
}

class Weakener {
public:
  explicit Weakener(Module& module)
      : module_(module), leaks_(analysis::findLeaks(module)), users_(findUsers(module)) {}

  void run(std::span<const ValueId> captures) {
    for (ValueId capture : captures)
      weaken(capture);
    for (ValueId call : escapes_)
      escape(call);
    substitution_.applyTo(module_);
  }

private:
  bool isOnlyCalled(ValueId continuation) const {
    return std::ranges::all_of(users_[continuation], [&](ValueId id) {
      const Instruction& user = module_[id];
      auto names = [&](ValueId operand) {
        return analysis::withoutAliases(module_, operand) == continuation;
      };
      bool isThrow = user.op == Op::Call || user.is(Primitive::ReturnToMark);
      return user.isAlias() || (isThrow && user.operands.size() == 2 && !names(user.operands[1]));
    });
  }

  void weaken(ValueId value) {
    Instruction& capture = module_[value];
    FunctionId receiver = receiverOf(module_, capture);
    ValueId continuation = module_.parametersOf(receiver).front();
    bool isMark = module_[capture.operands[0]].is(Primitive::Marker);
    if ((leaks_[continuation] && !isMark) || !isOnlyCalled(continuation) ||
        users_[capture.operands[1]].size() > 1)
      return;

    noteChange(module_, module_.ownerOf(value));
    noteChange(module_, receiver);
    bool needsMark = false;
    for (ValueId user : users_[continuation]) {
      if (module_[user].isAlias()) {
        substitution_.replace(user, continuation);
      } else {
        escapes_.push_back(user);
        needsMark |= module_.ownerOf(user) != receiver;
      }
    }
    module_[continuation].type = module_[receiver].resultType = Type::any();
    if (needsMark) {
      capture.operands[0] = insertPrimitive(module_, value, Primitive::Marker, {}, Kind::Function);
    } else {
      capture.op = Op::CallKnown;
      capture.immediate = receiver.index;
      capture.operands = {capture.operands[1], module_.absent()};
    }
  }

  void escape(ValueId value) {
    const Instruction& call = module_[value];
    ValueList& instructions = module_[call.block].instructions;
    auto position = std::ranges::find(instructions, value);
    if (position == instructions.end()) // An earlier call in the block escapes already.
      return;
    instructions.erase(position, instructions.end());

    Builder builder(module_, call.block, call.site);
    noteChange(module_, builder.function());
    ValueId mark = analysis::withoutAliases(module_, call.operands[0]);
    if (module_.ownerOf(mark) == builder.function()) {
      builder.ret(call.operands[1]);
    } else {
      builder.primitive(Primitive::ReturnToMark, {mark, call.operands[1]});
      builder.unreachable();
    }
  }

  Module& module_;
  const SideTable<ValueId, bool> leaks_;
  const Users users_;
  std::vector<ValueId> escapes_;
  Substitution substitution_;
};

} // namespace

void weakenContinuations(Module& module) {
  std::vector<ValueId> captures;
  analysis::forEachInstruction(module, [&](ValueId value, const Instruction& instruction) {
    if (receiverOf(module, instruction))
      captures.push_back(value);
  });
  if (captures.empty())
    return;
  Weakener(module).run(captures);
  removeDeadCode(module);
}

} // namespace ingot::passes
