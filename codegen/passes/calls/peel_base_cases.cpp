// In a recursion over a tree, half of the calls or more return at once, and each still pays for a
// frame. So a recursive call first makes the function's opening tests itself:
//
//   %n = call_known @size(%left)     =>     %0 = is [pair] %left
//                                           branch %0, ^call, ^give_zero
//
// If they lead to no base case, the call starts from the top, so they must be safe and cheap
// to repeat.
#include "codegen/analysis/queries.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/tools/copier.h"
#include "codegen/passes/tools/rewriting.h"
#include "frontend/ir/primitive.h"

#include <algorithm>
#include <array>

namespace ingot::passes {
namespace {

using namespace ir;

/// In instructions, for one call and for all those of a function.
constexpr size_t kBaseCaseBudget = 12;
constexpr size_t kAllBaseCasesBudget = 120;
/// Bounds the search, since jumps count for nothing in a budget.
constexpr size_t kMostBlocksSearched = 32;

bool isAmong(std::span<const BlockId> blocks, BlockId block) {
  return std::ranges::find(blocks, block) != blocks.end();
}

/// What a base case usually needs. Being pure is not enough, since a primitive may be dear.
constexpr std::array kQuickPrimitives = {
    Primitive::Same,
    Primitive::NumberEqual,
    Primitive::NumberLess,
    Primitive::NumberLessOrEqual,
    Primitive::FixnumEqual,
    Primitive::FixnumLess,
    Primitive::FixnumLessOrEqual,
    Primitive::FixnumAdd,
    Primitive::FixnumSubtract,
    Primitive::FixnumInBounds,
    Primitive::FloatEqual,
    Primitive::FloatLess,
    Primitive::FloatLessOrEqual,
    Primitive::FloatAdd,
    Primitive::FloatSubtract,
    Primitive::VectorLength,
    Primitive::VectorGet,
    Primitive::ListLength,
    Primitive::ListGet,
    Primitive::TextLength,
    Primitive::TextGet,
};

/// One that fails does not come back, so it fails at most once.
bool isRepeatable(const Instruction& instruction) {
  switch (instruction.op) {
  case Op::Primitive:
    return std::ranges::count(kQuickPrimitives, instruction.primitive()) != 0;
  case Op::Load:
  case Op::GetGlobal:
  case Op::Is:
    return true;
  default:
    return instruction.isAlias() || instruction.isTerminator();
  }
}

/// The short ways from a function's entry to a return.
class BaseCases {
public:
  BaseCases(const Module& module, FunctionId function) : module_(module) {
    follow(module[function].entry());
  }

  /// With the entry first, unless there are none.
  const std::vector<BlockId>& blocks() const { return blocks_; }
  size_t size() const { return size_; }

private:
  /// Adds the block if it leads to a return within the budget, and gives whether it does.
  bool follow(BlockId block) {
    if (isAmong(blocks_, block))
      return true;
    const ValueList& instructions = module_[block].instructions;
    const size_t size = analysis::sizeOf(module_, block);
    const auto repeats = [&](ValueId value) { return isRepeatable(module_[value]); };
    if (++searched_ > kMostBlocksSearched || size_ + size > kBaseCaseBudget ||
        !std::ranges::all_of(instructions, repeats))
      return false;

    size_ += size;
    blocks_.push_back(block);
    path_.push_back(block);
    const Instruction& terminator = module_[instructions.back()];
    bool returns = terminator.op == Op::Return;
    for (BlockId successor : terminator.successors())
      returns |= !isAmong(path_, successor) && follow(successor);
    path_.pop_back();
    if (!returns) {
      size_ -= size;
      blocks_.pop_back();
    }
    return returns;
  }

  const Module& module_;
  std::vector<BlockId> blocks_;
  /// From the entry to the block that is being followed.
  std::vector<BlockId> path_;
  size_t size_ = 0;
  size_t searched_ = 0;
};

/// Puts a copy of the base cases before a call, which is made wherever control leaves the copy.
void guardCall(Module& module, ValueId call, std::span<const BlockId> copy) {
  Expansion expansion(module, call);
  Builder& builder = expansion.builder();
  const BlockId start = builder.block();
  const BlockId calling = builder.addBlock("call");
  for (BlockId block : copy) {
    Instruction& exit = module[module.terminatorOf(block)];
    for (BlockId& target : std::span(exit.targets).first(exit.successors().size())) {
      if (isAmong(copy, target))
        continue;
      if (exit.op == Op::Jump)
        exit.operands.clear();
      target = builder.addBlock("recur");
      builder.moveTo(target);
      builder.jump(calling);
    }
  }
  builder.moveTo(start);
  expansion.enterBody(copy);
  builder.moveTo(calling);
  expansion.yield(builder.append(expansion.original()));
}

void peelBaseCasesOf(Module& module, FunctionId function) {
  const std::vector<ValueId> calls =
      analysis::selectBackwards(module, function, [&](const Instruction& call) {
        return analysis::namesItsCallee(module, call) && call.function() == function &&
               !call.isTailCall();
      });
  if (calls.empty())
    return;
  const BaseCases cases(module, function);
  if (cases.blocks().empty() || calls.size() * cases.size() > kAllBaseCasesBudget)
    return;
  // The base cases hold no call, so they stay as they are.
  for (ValueId call : calls) {
    Copier copier(module);
    const std::vector<BlockId> copy = copier.copyBlocks(cases.blocks(), function);
    copier.redirect();
    guardCall(module, call, copy);
  }
  orderBlocks(module, function);
}

} // namespace

void peelBaseCases(Module& module) {
  for (FunctionId function : module.liveFunctions())
    peelBaseCasesOf(module, function);
}

} // namespace ingot::passes
