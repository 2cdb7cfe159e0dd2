#include "codegen/analysis/restarts.h"

#include "codegen/analysis/queries.h"

#include <algorithm>
#include <unordered_set>

namespace ingot::analysis {

using namespace ir;

std::optional<Restart> findRestart(const Module& module, FunctionId function) {
  const BlockId entry = module[function].entry();
  const ValueId start = module.terminatorOf(entry);
  const auto isMeasuring = [&](ValueId value) {
    return value == start || isMeasurement(module[value]);
  };
  if (module[start].op != Op::Jump || !std::ranges::all_of(module[entry].instructions, isMeasuring))
    return std::nullopt;

  Restart restart = {.header = module[start].targets[0]};
  std::unordered_set<ValueId> usedLater;
  std::unordered_set<ValueId> usedInLoop;
  forEachInstruction(module, function, [&](ValueId value, const Instruction& instruction) {
    if (value == start)
      return;
    usedLater.insert(instruction.operands.begin(), instruction.operands.end());
    if (instruction.block != entry)
      usedInLoop.insert(instruction.operands.begin(), instruction.operands.end());
    if (instruction.op == Op::Jump && instruction.targets[0] == restart.header)
      restart.backJumps.push_back(value);
  });

  const ValueList& initial = module[start].operands;
  size_t carried = 0;
  for (ValueId parameter : module[entry].parameters) {
    const auto found = std::ranges::find(initial, parameter);
    if (found == initial.end()) {
      // To pass on an object that the loop does not use would keep it alive.
      if (!usedInLoop.contains(parameter) && mayBeMovable(module[parameter]))
        return std::nullopt;
      restart.positions.emplace_back();
    } else if (!usedLater.contains(parameter)) {
      restart.positions.emplace_back(found - initial.begin());
      ++carried;
    }
  }
  if (restart.backJumps.empty() || carried != initial.size() ||
      restart.positions.size() != module[entry].parameters.size())
    return std::nullopt;
  return restart;
}

ValueList restartArguments(const Module& module, const Restart& restart, ValueId jump) {
  ValueList arguments = module.parametersOf(module.ownerOf(jump));
  for (size_t i = 0; i < arguments.size(); ++i)
    if (const std::optional<size_t> position = restart.positions[i])
      arguments[i] = module[jump].operands[*position];
  return arguments;
}

void allowRestart(Module& module, FunctionId function, const Restart& restart) {
  for (size_t i = 0; i < restart.positions.size(); ++i)
    if (const std::optional<size_t> position = restart.positions[i])
      module[module.parametersOf(function)[i]].type =
          module[module[restart.header].parameters[*position]].type;
}

} // namespace ingot::analysis
