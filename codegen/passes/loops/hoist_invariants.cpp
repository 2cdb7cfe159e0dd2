// LLVM cannot move a load above a test that leaves the loop, since it does not know that the object
// is there. Nor could it move the test of the number's kind, which is not yet in the code. Once the
// load is before the loop, speculation puts that test there too, and the number is unboxed once.
#include "codegen/analysis/hidden_control.h"
#include "codegen/analysis/loops.h"
#include "codegen/analysis/number_guesses.h"
#include "codegen/analysis/queries.h"
#include "codegen/passes/passes.h"

#include <algorithm>
#include <utility>

namespace ingot::passes {
namespace {

using namespace ir;

constexpr size_t kMostHoistingBlocks = 200;
/// For each loop. More would not stay in registers.
constexpr size_t kMostHoisted = 16;

class Hoister {
public:
  explicit Hoister(Module& module) : module_(module), control_(module) {
    SideTable<FunctionId, bool> isInitializer;
    for (FunctionId initializer : module.initializers)
      isInitializer[initializer] = true;
    SideTable<GlobalId, bool> isSet;
    analysis::forEachInstruction(module, [&](ValueId value, const Instruction& instruction) {
      if (instruction.op == Op::Store)
        isStored_[instruction.field()] = true;
      if (instruction.op != Op::SetGlobal)
        return;
      // To another thread, the top level is as a call that may come at any time.
      const bool isSetAgain = std::exchange(isSet[instruction.global()], true);
      if (!isInitializer[module.ownerOf(value)] || (isSetAgain && control_.hasThreads()))
        isSetByCalls_[instruction.global()] = true;
    });
  }

  void run(FunctionId function) {
    const FlowGraph graph(module_, function);
    for (BlockId header : graph.blocks()) {
      if (!graph.mayRepeat(header) || graph.predecessors(header).size() < 2)
        continue;
      const std::optional<analysis::Loop> loop =
          analysis::innermostLoopAt(module_, graph, header, kMostHoistingBlocks);
      if (loop && loop->entries.size() == 1)
        hoistFrom(graph, *loop);
    }
  }

private:
  void hoistFrom(const FlowGraph& graph, const analysis::Loop& loop) {
    std::vector<ValueId> numbers;
    mayRunTopLevel_ = false;
    for (BlockId block : loop.blocks) {
      const bool isOnEveryTrip = analysis::isOnEveryTrip(module_, graph, loop, block);
      for (ValueId value : module_[block].instructions) {
        const Instruction& instruction = module_[value];
        mayRunTopLevel_ |= instruction.op == Op::SetGlobal && !isSetByCalls_[instruction.global()];
        mayRunTopLevel_ |= control_.mayReturnAgain(instruction);
        if (isOnEveryTrip && analysis::isGenericArithmetic(instruction))
          numbers.insert(numbers.end(), instruction.operands.begin(), instruction.operands.end());
      }
    }
    hoistedCount_ = 0;
    for (ValueId number : numbers)
      if (hoistedCount_ < kMostHoisted)
        hoist(loop, analysis::withoutAliases(module_, number));
  }

  /// Whether the load cannot go wrong, whatever tests come before it.
  bool hasField(const Type& object, FieldId field) const {
    return object.wholeKinds().isEmpty() && object.is({Kind::Record, Kind::Instance}) &&
           std::ranges::all_of(object.origins(), [&](Origin origin) {
             return std::ranges::count(module_[LayoutId{origin.index}].fields, field) > 0;
           });
  }

  bool isUnchanging(const Instruction& read) const {
    if (read.op == Op::GetGlobal)
      return module_[read.global()].isSetBeforeUse && !isSetByCalls_[read.global()] &&
             !mayRunTopLevel_;
    return read.op == Op::Load && !isStored_[read.field()] && !module_[read.field()].isShared &&
           hasField(module_[read.operands[0]].type, read.field());
  }

  /// Tells whether the value is now defined before the loop.
  bool hoist(const analysis::Loop& loop, ValueId value) {
    Instruction& read = module_[value];
    if (read.op == Op::Constant || !loop.contains(read.block))
      return true;
    if (!isUnchanging(read) || (read.op == Op::Load && !hoist(loop, read.operands[0])))
      return false;
    module_[read.block].instructions.eraseAll(value);
    read.block = module_[loop.entries.front()].block;
    ValueList& before = module_[read.block].instructions;
    before.insert(before.end() - 1, value);
    ++hoistedCount_;
    return true;
  }

  Module& module_;
  const analysis::HiddenControl control_;
  SideTable<FieldId, bool> isStored_;
  SideTable<GlobalId, bool> isSetByCalls_;

  // Of the current loop.
  /// Whether a global that only the top level sets can change in it.
  bool mayRunTopLevel_ = false;
  size_t hoistedCount_ = 0;
};

} // namespace

void hoistInvariants(Module& module) {
  Hoister hoister(module);
  for (FunctionId function : module.liveFunctions())
    hoister.run(function);
}

} // namespace ingot::passes
