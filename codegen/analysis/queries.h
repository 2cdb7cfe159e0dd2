// Small questions about the IR that many passes ask.
#pragma once

#include "frontend/ir/module.h"

namespace ingot::analysis {

/// Calls `visit(id, instruction)` for each instruction of a function, which `visit` must not add
/// to.
template <typename AnyModule, typename Visit>
void forEachInstruction(AnyModule& module, ir::FunctionId function, Visit visit) {
  for (ir::BlockId block : module[function].blocks)
    for (ir::ValueId value : module[block].instructions)
      visit(value, module[value]);
}

/// Likewise for the whole module.
template <typename AnyModule, typename Visit>
void forEachInstruction(AnyModule& module, Visit visit) {
  for (ir::FunctionId function : module.functions.ids())
    forEachInstruction(module, function, visit);
}

/// The instructions of a function that satisfy a predicate, last first. In that order, splitting a
/// block at each of them moves no instruction twice.
template <typename Predicate>
std::vector<ir::ValueId> selectBackwards(const ir::Module& module, ir::FunctionId function,
                                         Predicate predicate) {
  std::vector<ir::ValueId> selected;
  forEachInstruction(module, function, [&](ir::ValueId value, const ir::Instruction& instruction) {
    if (predicate(instruction))
      selected.push_back(value);
  });
  return {selected.rbegin(), selected.rend()};
}

/// The value that checks and narrowings give new names to.
inline ir::ValueId withoutAliases(const ir::Module& module, ir::ValueId value) {
  while (module[value].isAlias())
    value = module[value].operands[0];
  return value;
}

/// The function of a `closure` instruction or of a constant closure.
ir::FunctionId functionNamedBy(const ir::Module& module, ir::ValueId value);

/// Whether a known call names the very closure that it calls, so that the values which the callee
/// takes from outside are in scope at the call.
bool namesItsCallee(const ir::Module& module, const ir::Instruction& call);

/// Whether an instruction gives a number that depends only on which value its one operand is, such
/// as a vector's length.
bool isMeasurement(const ir::Instruction& instruction);

/// Whether a block leads straight to an error, or to a function's generic copy.
bool isRare(const ir::Module& module, ir::BlockId block);

/// An initializer is not, since the top level is merged with that of the libraries.
bool isWhollyLibrary(const ir::Module& module, ir::FunctionId function);

bool mayBeInHeap(const ir::Type& type);
bool mayBeInHeap(const ir::Instruction& value);
/// The same, but for symbols. One of those can die, but needs no barrier and leads to nothing else.
bool mayBeMovable(const ir::Type& type);
bool mayBeMovable(const ir::Instruction& value);

/// Whether a debugger is to see what an instruction does, even if the program never would.
bool isForDebugger(const ir::Module& module, const ir::Instruction& instruction);

/// What a block costs in code: its instructions, less those that need none.
size_t sizeOf(const ir::Module& module, ir::BlockId block);
size_t sizeOf(const ir::Module& module, ir::FunctionId function);

/// Every function that the runtime can call through a class.
std::vector<ir::FunctionId> functionsOf(const ir::Class& klass);

} // namespace ingot::analysis
