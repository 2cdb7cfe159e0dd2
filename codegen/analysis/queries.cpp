#include "codegen/analysis/queries.h"

#include "frontend/ir/primitive.h"

#include <algorithm>

namespace ingot::analysis {

using namespace ir;

FunctionId functionNamedBy(const Module& module, ValueId value) {
  if (module[value].op == Op::Closure)
    return module[value].function();
  const Constant* constant = module.asConstant(value);
  if (constant && (constant->kind == Kind::Function || constant->kind == Kind::Method))
    return constant->function();
  return {};
}

bool namesItsCallee(const Module& module, const Instruction& call) {
  return call.op == Op::CallKnown && functionNamedBy(module, call.operands[0]) == call.function();
}

bool isMeasurement(const Instruction& instruction) {
  return instruction.op == Op::Primitive && instruction.operands.size() == 1 &&
         instruction.type.is(Kind::Fixnum) &&
         infoOf(instruction.primitive()).effect == Effect::Pure;
}

bool isRare(const Module& module, BlockId block) {
  const auto givesUp = [&](ValueId value) {
    const Instruction& instruction = module[value];
    return instruction.op == Op::Unreachable ||
           (instruction.op == Op::CallDirect && module[instruction.function()].isCold);
  };
  // Several tests may share the block that gives up.
  constexpr int kMostJumps = 3;
  for (int jumps = 0; jumps < kMostJumps; ++jumps) {
    const Instruction& last = module[module.terminatorOf(block)];
    if (last.op == Op::Jump && sizeOf(module, block) == 0)
      block = last.targets[0];
  }
  return std::ranges::any_of(module[block].instructions, givesUp);
}

bool isWhollyLibrary(const Module& module, FunctionId function) {
  return module[function].isLibrary && std::ranges::count(module.initializers, function) == 0;
}

bool mayBeInHeap(const Type& type) {
  constexpr KindSet kNeverInHeap = kSingletons | KindSet{Kind::Char, Kind::Fixnum};
  return !kNeverInHeap.contains(type.kinds());
}

bool mayBeInHeap(const Instruction& value) {
  return value.representation == Representation::Tagged && value.op != Op::Constant &&
         mayBeInHeap(value.type);
}

bool mayBeMovable(const Type& type) {
  return mayBeInHeap(type - Kind::Symbol);
}

bool mayBeMovable(const Instruction& value) {
  return mayBeInHeap(value) && mayBeMovable(value.type);
}

bool isForDebugger(const Module& module, const Instruction& instruction) {
  return module.isForDebugger && instruction.site &&
         !module[module[instruction.site].function].isLibrary;
}

size_t sizeOf(const Module& module, BlockId block) {
  return std::ranges::count_if(module[block].instructions, [&](ValueId value) {
    Op op = module[value].op;
    return op != Op::Narrow && op != Op::Exclude && op != Op::Jump && op != Op::Unreachable;
  });
}

size_t sizeOf(const Module& module, FunctionId function) {
  size_t size = 0;
  for (BlockId block : module[function].blocks)
    size += sizeOf(module, block);
  return size;
}

std::vector<FunctionId> functionsOf(const Class& klass) {
  if (klass.constructor)
    return {klass.constructor};
  auto methods = std::views::values(klass.methods);
  return {methods.begin(), methods.end()};
}

} // namespace ingot::analysis
