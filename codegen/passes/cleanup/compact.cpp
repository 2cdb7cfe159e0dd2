// Inlining and folding leave most entries of the tables dead, and the rest scattered among them.
// Once a program outgrows the caches, each step of every later walk is then a miss.
#include "codegen/passes/passes.h"

#include <utility>

namespace ingot::passes {
namespace {

using namespace ir;

/// A module with fewer values, constants apart, stays in the caches as it is.
constexpr size_t kFewestValues = 20'000;

class Compactor {
public:
  explicit Compactor(Module& module) : module_(module) {}

  void run() {
    for (ValueId value : module_.values.ids())
      if (module_[value].op == Op::Constant)
        move(value);
    for (FunctionId function : module_.liveFunctions())
      for (BlockId& block : module_[function].blocks)
        move(block);
    for (ValueId value : values_.ids())
      renumber(values_[value]);
    module_.blocks = std::move(blocks_);
    module_.replaceValues(std::move(values_), newValues_);
  }

private:
  void move(BlockId& id) {
    Block& block = module_[id];
    for (ValueId& parameter : block.parameters)
      move(parameter);
    for (ValueId& value : block.instructions)
      move(value);
    id = newBlocks_[id] = blocks_.add(std::move(block));
  }

  void move(ValueId& id) { id = newValues_[id] = values_.add(std::move(module_[id])); }

  void renumber(Instruction& instruction) const {
    for (ValueId& operand : instruction.operands)
      operand = newValues_[operand];
    for (size_t i = 0; i < instruction.successors().size(); ++i)
      instruction.targets[i] = newBlocks_[instruction.targets[i]];
    instruction.block = newBlocks_[instruction.block];
  }

  Module& module_;
  Table<Block> blocks_;
  Table<Instruction> values_;
  SideTable<BlockId, BlockId> newBlocks_;
  SideTable<ValueId, ValueId> newValues_;
};

} // namespace

void compact(Module& module) {
  if (module.values.size() - module.constants.size() >= kFewestValues)
    Compactor(module).run();
}

} // namespace ingot::passes
