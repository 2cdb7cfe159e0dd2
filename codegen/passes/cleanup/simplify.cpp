// One forward sweep over each function, in which every instruction first gets the best type that
// its operands allow. Most folding follows from that: a type with one value is a constant.
//
// It runs many times, so it leaves alone the functions that have not changed since it last ran.
#include "codegen/analysis/operation_types.h"
#include "codegen/analysis/queries.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/tools/control_flow.h"
#include "codegen/passes/tools/integer_folding.h"
#include "codegen/passes/tools/new_lists.h"
#include "frontend/ir/primitive.h"

#include <algorithm>
#include <utility>

namespace ingot::passes {
namespace {

using namespace ir;

/// Threading exposes more to fold, but a little of that is enough.
constexpr int kMaxSweeps = 3;

class Simplifier {
public:
  explicit Simplifier(Module& module) : module_(module) {
    for (ConstantId id : module.constants.ids())
      if (const Constant& constant = module.constants[id];
          constant.kind == Kind::Function || constant.kind == Kind::Method)
        isConstant_[constant.function()] = true;
  }

  void run() {
    for (int sweep = 1; sweep <= kMaxSweeps; ++sweep) {
      swept_.clear();
      for (FunctionId function : module_.functions.ids())
        if (!module_[function].isRemoved() && !module_[function].isSimplified)
          sweepWithNested(function);
      if (swept_.empty())
        break;
      // Folding may have removed the only `closure` of a function, whose free values go with it.
      removeUnusedCode(module_);
      std::erase_if(swept_, [&](FunctionId function) { return module_[function].isRemoved(); });
      for (FunctionId function : swept_)
        module_[function].isSimplified = true;
      if (sweep == kMaxSweeps || !threadJumps(module_, swept_, jumps_))
        break;
    }
    for (FunctionId function : module_.functions.ids())
      if (mayFoldFurther_[function])
        module_[function].isSimplified = false;
  }

private:
  /// The functions within one may use the values that it replaces, so they follow it.
  void sweepWithNested(FunctionId outermost) {
    for (pending_ = {outermost}; !pending_.empty();) {
      const FunctionId function = pending_.back();
      pending_.pop_back();
      sweep(function);
      module_[function].isSimplified = true;
      swept_.push_back(function);
    }
  }

  void sweep(FunctionId function) {
    tidyBlocks(module_, function, substitution_, jumps_);
    hasFolded_ = false;
    for (BlockId block : module_[function].blocks)
      foldBlock(block);
    if (hasFolded_)
      orderBlocks(module_, function);
    mayFoldFurther_[function] = hasFolded_ && tidyBlocks(module_, function, substitution_, jumps_);
    substitution_.applyTo(module_, function);
  }

  /// The constant that is a type's only value.
  ValueId onlyValue(const Type& type) {
    if (type.is(kSingletons) && type.kinds().size() == 1)
      return module_.singleton(type.kinds().first());
    if (type.is(Kind::Fixnum) && type.range().low == type.range().high)
      return module_.fixnum(type.range().low);
    std::optional<Origin> origin = type.soleOrigin();
    if (!origin || !kCallables.contains(origin->kind))
      return {};
    if (origin->kind == Kind::Class)
      return hasCode(ClassId{origin->index}) ? module_.staticClass({origin->index}) : ValueId();
    FunctionId function = {origin->index};
    if (!isConstant_[function] || module_[function].isRemoved() || module_[function].takesClosure)
      return {};
    return module_.staticClosure(function);
  }

  bool hasCode(ClassId klass) const {
    return std::ranges::none_of(analysis::functionsOf(module_[klass]),
                                [&](FunctionId function) { return module_[function].isRemoved(); });
  }

  void foldBlock(BlockId block) {
    ValueList& instructions = module_[block].instructions;
    for (size_t i = 0; i < instructions.size(); ++i) {
      Instruction& instruction = module_[instructions[i]];
      foldOperands(instruction);
      const std::span<const ValueId> before(instructions.data(), i);
      if (spreadNewList(module_, instruction, before))
        hasFolded_ = true;
      else if (instruction.op == Op::Closure)
        pending_.push_back(instruction.function());
      else if (instruction.op == Op::Branch)
        foldBranch(instruction);
      if (instruction.isTerminator() || instruction.isTailCall())
        return;

      instruction.type = instruction.type & analysis::operationType(module_, instruction);
      if (instruction.type.isNone()) {
        cutBlock(module_, block, i + 1);
        hasFolded_ = true;
        return;
      }
      const bool holds = testsNewList(module_, instruction, before);
      if (ValueId simpler = holds ? module_.boolean(true) : fold(instruction)) {
        substitution_.replace(instructions[i], simpler);
        hasFolded_ = true;
      }
    }
  }

  void foldOperands(Instruction& instruction) {
    for (ValueId& operand : instruction.operands) {
      operand = substitution_.resolve(operand);
      if (module_[operand].op == Op::Constant || module_[operand].isTailCall())
        continue;
      if (ValueId constant = onlyValue(module_[operand].type)) {
        operand = constant;
        hasFolded_ = true;
      }
    }
  }

  void foldBranch(Instruction& branch) {
    // A test of a boolean is that boolean, or its opposite.
    while (module_[branch.operands[0]].op == Op::Is) {
      const Instruction& test = module_[branch.operands[0]];
      KindSet accepted = module_[test.test()].kinds() & kBooleans;
      ValueId tested = substitution_.resolve(test.operands[0]);
      if (!module_[tested].type.is(kBooleans) || accepted.size() != 1)
        break;
      if (accepted == Kind::False)
        std::swap(branch.targets[0], branch.targets[1]);
      branch.operands[0] = tested;
      hasFolded_ = true;
    }
    if (const Constant* condition = module_.asConstant(branch.operands[0])) {
      branch.op = Op::Jump;
      branch.operands.clear();
      branch.targets = {branch.targets[condition->kind == Kind::True ? 0 : 1]};
      hasFolded_ = true;
    }
  }

  /// An earlier value that can take the place of the instruction altogether.
  ValueId fold(const Instruction& instruction) {
    if (instruction.op == Op::Primitive)
      return foldPrimitive(instruction);
    if (!instruction.isAlias())
      return {};
    ValueId operand = instruction.operands[0];
    const Type& type = module_[operand].type;
    if (instruction.op == Op::Check)
      return module_[instruction.test()].contains(type) ? operand : ValueId();
    return instruction.type.contains(type) || module_.asConstant(operand) ? operand : ValueId();
  }

  ValueId foldPrimitive(const Instruction& instruction) {
    const ValueList& operands = instruction.operands;
    if (instruction.is(Primitive::Bind) && !module_[operands[0]].type.mayBe(Kind::Method))
      return operands[0];
    if (instruction.is(Primitive::NumberToFloat) && module_[operands[0]].type.is(Kind::Float))
      return operands[0];
    if (instruction.is(Primitive::VectorLength))
      if (const Instruction& vector = module_[analysis::withoutAliases(module_, operands[0])];
          vector.is(Primitive::VectorNew) &&
          instruction.type.contains(module_[vector.operands[0]].type))
        return vector.operands[0];
    auto isConstant = [&](ValueId operand) { return module_.asConstant(operand) != nullptr; };
    if (operands.empty() || !std::ranges::all_of(operands, isConstant))
      return {};

    const Constant& first = *module_.asConstant(operands[0]);
    switch (instruction.primitive()) {
    case Primitive::Same:
      if (first.kind == Kind::Float || first.kind == Kind::Bignum)
        return {};
      return module_.boolean(operands[0] == operands[1]);
    case Primitive::FloatNegate:
      return first.kind == Kind::Float ? module_.floating(-first.asFloat()) : ValueId();
    case Primitive::FixnumToFloat:
      return module_.floating(static_cast<double>(first.scalar));
    case Primitive::FindMethod:
      return first.kind == Kind::Class ? findMethod(module_[first.klass()], operands[1])
                                       : ValueId();
    default:
      return foldIntegers(module_, instruction);
    }
  }

  ValueId findMethod(const Class& klass, ValueId name) {
    auto found = klass.methods.find(name);
    return found == klass.methods.end() ? module_.absent() : module_.staticClosure(found->second);
  }

  Module& module_;
  Jumps jumps_;
  Substitution substitution_;
  SideTable<FunctionId, bool> isConstant_;
  /// The functions whose closures the sweep has passed.
  std::vector<FunctionId> pending_;
  std::vector<FunctionId> swept_;
  SideTable<FunctionId, bool> mayFoldFurther_;
  /// In the current function.
  bool hasFolded_ = false;
};

} // namespace

void simplify(Module& module) {
  Simplifier(module).run();
}

} // namespace ingot::passes
