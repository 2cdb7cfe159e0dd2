#include "codegen/passes/tools/copier.h"

#include "codegen/passes/tools/rewriting.h"

namespace ingot::passes {

using namespace ir;

std::vector<BlockId> Copier::copyBlocks(std::span<const BlockId> blocks, FunctionId host) {
  std::vector<BlockId> twins;
  for (BlockId block : blocks) {
    BlockId twin = module_.addBlock(host, module_[block].name);
    twins.push_back(blocks_[block] = twin);
    for (ValueId value : module_[block].parameters)
      module_[twin].parameters.push_back(copyValue(value, twin));
    for (ValueId value : module_[block].instructions)
      module_[twin].instructions.push_back(copyValue(value, twin));
  }
  return twins;
}

FunctionId Copier::copyFunction(FunctionId function) {
  FunctionId copy = module_.functions.add(module_[function]);
  module_[copy].blocks.clear();
  copyBlocks(module_[function].blocks, copy);
  return copy;
}

ValueId Copier::copyValue(ValueId value, BlockId twin) {
  if (module_[value].op == Op::Closure) {
    FunctionId copy = copyFunction(module_[value].function());
    nested_[module_[value].function()] = copy;
  }
  copies_.push_back(createIn(module_, twin, module_[value]));
  return values_[value] = copies_.back();
}

Type Copier::redirected(const Type& type) const {
  Type result = type;
  for (Origin origin : type.origins()) {
    bool isFunction = origin.kind == Kind::Function || origin.kind == Kind::Method;
    if (const auto* copy = nested_.find({origin.index}); isFunction && copy)
      result = (result - origin) | module_.typeOf(*copy);
  }
  return result;
}

void Copier::redirect() {
  for (ValueId value : copies_) {
    Instruction& instruction = module_[value];
    instruction.type = redirected(instruction.type);
    for (ValueId& operand : instruction.operands)
      if (const auto* copy = values_.find(operand))
        operand = *copy;
    for (size_t i = 0; i < instruction.successors().size(); ++i)
      if (const auto* copy = blocks_.find(instruction.targets[i]))
        instruction.targets[i] = *copy;
    if (instruction.op == Op::Closure || instruction.op == Op::CallKnown)
      if (const auto* copy = nested_.find(instruction.function()))
        instruction.immediate = copy->index;
  }
}

} // namespace ingot::passes
