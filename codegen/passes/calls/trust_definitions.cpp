// The watch changes only when code is prepared for the evaluator, which an unknown call may do. So
// it still holds after an earlier test has found that, if all that has run since is *quiet*: had it
// started with the watch holding, it would reach no unknown call and prepare nothing.
//
// That every function is quiet, and is entered with the watch holding, is assumed until refuted.
#include "codegen/analysis/function_uses.h"
#include "codegen/analysis/hidden_control.h"
#include "codegen/analysis/queries.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/tools/rewriting.h"
#include "frontend/ir/primitive.h"
#include "frontend/ir/sharing.h"

#include <set>
#include <unordered_set>
#include <utility>

namespace ingot::passes {
namespace {

using namespace ir;

class Truster {
public:
  Truster(Module& module, ValueId watch)
      : module_(module), watch_(watch), control_(module),
        uses_(analysis::findFunctionUses(module)) {}

  void run() {
    findLoudFunctions();
    for (FunctionId function : module_.liveFunctions()) {
      startsInDoubt_[function] = uses_[function].isValue || uses_[function].calls.empty();
      pending_.insert(function);
    }
    while (!pending_.empty())
      followDoubt(pending_.extract(pending_.begin()).value());

    bool hasChanged = false;
    analysis::forEachInstruction(module_, [&](ValueId value, Instruction& branch) {
      if (testsWatch(branch) && !isInDoubt_[value]) {
        branch.operands = {module_.boolean(false)};
        noteChange(module_, module_.ownerOf(value));
        hasChanged = true;
      }
    });
    if (hasChanged)
      simplify(module_);
  }

private:
  /// Whether it branches on whether something has been redefined, having just read the watch.
  bool testsWatch(const Instruction& branch) const {
    if (branch.op != Op::Branch || module_[branch.operands[0]].op != Op::Is)
      return false;
    const Instruction& test = module_[branch.operands[0]];
    const Instruction& read = module_[test.operands[0]];
    return read.op == Op::Load && read.operands[0] == watch_ && module_[test.test()] == Kind::False;
  }

  bool mayEvaluate(const Instruction& instruction) const {
    if (instruction.op == Op::CallKnown)
      return isLoud_[instruction.function()];
    return instruction.op == Op::Call || instruction.is(Primitive::PrepareText) ||
           instruction.is(Primitive::PrepareDatum) || control_.mayCallBack(instruction) ||
           control_.maySynchronize(instruction);
  }

  bool isLoud(FunctionId function) const {
    std::vector<BlockId> blocks = {module_[function].entry()};
    std::unordered_set<BlockId> seen;
    for (size_t next = 0; next < blocks.size(); ++next) {
      const Instruction& last = module_[module_.terminatorOf(blocks[next])];
      if (last.op == Op::Unreachable)
        continue;
      for (ValueId value : module_[blocks[next]].instructions)
        if (mayEvaluate(module_[value]))
          return true;
      for (BlockId successor : last.successors().subspan(testsWatch(last) ? 1 : 0))
        if (seen.insert(successor).second)
          blocks.push_back(successor);
    }
    return false;
  }

  void findLoudFunctions() {
    for (FunctionId function : module_.liveFunctions())
      pending_.insert(function);
    while (!pending_.empty()) {
      const FunctionId function = pending_.extract(pending_.begin()).value();
      if (isLoud_[function] || !isLoud(function))
        continue;
      isLoud_[function] = true;
      for (ValueId call : uses_[function].calls)
        pending_.insert(module_.ownerOf(call));
    }
  }

  /// Marks the instructions before which the watch may not hold.
  void followDoubt(FunctionId function) {
    std::set<std::pair<BlockId, bool>> seen;
    std::vector<std::pair<BlockId, bool>> visits = {
        {module_[function].entry(), startsInDoubt_[function]}};
    while (!visits.empty()) {
      auto [block, isInDoubt] = visits.back();
      visits.pop_back();
      if (!seen.emplace(block, isInDoubt).second)
        continue;
      for (ValueId value : module_[block].instructions) {
        if (isInDoubt)
          doubt(value);
        isInDoubt |= mayEvaluate(module_[value]);
      }
      const Instruction& last = module_[module_.terminatorOf(block)];
      if (testsWatch(last)) {
        visits.emplace_back(last.targets[1], false);
        if (isInDoubt)
          visits.emplace_back(last.targets[0], true);
      } else {
        for (BlockId successor : last.successors())
          visits.emplace_back(successor, isInDoubt);
      }
    }
  }

  void doubt(ValueId value) {
    isInDoubt_[value] = true;
    const Instruction& call = module_[value];
    if (call.op == Op::CallKnown && !std::exchange(startsInDoubt_[call.function()], true))
      pending_.insert(call.function());
  }

  Module& module_;
  ValueId watch_;
  const analysis::HiddenControl control_;
  const analysis::FunctionUses uses_;
  std::set<FunctionId> pending_;
  SideTable<FunctionId, bool> isLoud_;
  SideTable<FunctionId, bool> startsInDoubt_;
  SideTable<ValueId, bool> isInDoubt_;
};

} // namespace

void trustDefinitions(Module& module) {
  if (const ValueId watch = watchOfGlobals(module))
    Truster(module, watch).run();
}

} // namespace ingot::passes
