// The write barrier tells the collector where an old object may point to a young one. So it is not
// needed for a value that is never in the heap, nor for a vector that no collection can have seen.
#include "codegen/analysis/hidden_control.h"
#include "codegen/analysis/queries.h"
#include "codegen/passes/passes.h"
#include "frontend/ir/primitive.h"

namespace ingot::passes {

using namespace ir;

void removeBarriers(Module& module) {
  for (FunctionId function : module.liveFunctions()) {
    for (BlockId block : module[function].blocks) {
      ValueId newest;
      for (ValueId value : module[block].instructions) {
        Instruction& instruction = module[value];
        if (instruction.is(Primitive::VectorSet)) {
          if (analysis::withoutAliases(module, instruction.operands[0]) == newest ||
              !analysis::mayBeMovable(module[instruction.operands[2]]))
            instruction.become(Primitive::VectorSetUnwatched);
        } else if (analysis::mayCollect(module, instruction)) {
          newest = instruction.is(Primitive::VectorNew) ? value : ValueId();
        }
      }
    }
  }
}

} // namespace ingot::passes
