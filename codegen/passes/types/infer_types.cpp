#include "codegen/analysis/type_flow.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/tools/rewriting.h"

namespace ingot::passes {
namespace {

using namespace ir;

/// Returns whether it cut the block short.
bool recordBlock(Module& module, BlockId block, const analysis::TypeFlow& flow) {
  for (ValueId parameter : module[block].parameters)
    module[parameter].type = flow.values[parameter];

  const ValueList& instructions = module[block].instructions;
  for (size_t i = 0; i < instructions.size(); ++i) {
    if (!flow.isReached[instructions[i]]) {
      cutBlock(module, block, i);
      return true;
    }
    Instruction& instruction = module[instructions[i]];
    instruction.type = flow.values[instructions[i]];
    // An endless chain of tail calls never returns, and must still run in constant space.
    if (instruction.isTailCall())
      break;
  }
  return false;
}

} // namespace

void inferTypes(Module& module) {
  const analysis::TypeFlow flow = analysis::findTypeFlow(module);
  for (FunctionId function : module.liveFunctions()) {
    module[function].resultType = flow.results[function];
    bool isCut = false;
    for (BlockId block : module[function].blocks)
      isCut |= recordBlock(module, block, flow);
    if (isCut)
      orderBlocks(module, function);
  }
  for (GlobalId global : module.globals.ids())
    module[global].type = flow.globals[global];
  for (FieldId field : module.fields.ids())
    module[field].type = flow.fields[field];
  for (ClassId klass : module.classes.ids())
    module[klass].escapes = flow.classEscapes[klass];
  removeUnusedCode(module);
}

} // namespace ingot::passes
