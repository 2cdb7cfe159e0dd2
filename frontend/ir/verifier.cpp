#include "frontend/ir/verifier.h"

#include "frontend/ir/flow_graph.h"
#include "frontend/ir/foreign.h"
#include "frontend/ir/primitive.h"

#include <algorithm>
#include <utility>

namespace ingot::ir {
namespace {

class Verifier {
public:
  explicit Verifier(const Module& module) : module_(module) {}

  std::optional<Fault> run() {
    std::vector<FunctionId> functions = module_.liveFunctions();
    for (FunctionId function : functions)
      checkBlocks(function);
    if (fault_)
      return fault_;
    for (FunctionId function : functions)
      findClosures(function);
    for (FunctionId function : functions)
      checkNesting(function);
    if (fault_)
      return fault_;
    for (FunctionId function : functions)
      checkInstructions(function);
    for (FunctionId initializer : module_.initializers) {
      function_ = initializer;
      if (expect(!module_[initializer].isRemoved(), "an initializer has been removed"))
        expect(module_.parametersOf(initializer).empty(), "an initializer has parameters");
    }
    return fault_;
  }

private:
  bool expect(bool condition, std::string_view rule) {
    if (!condition && !fault_)
      fault_ = {std::string(rule), function_, value_};
    return condition;
  }

  /// Checks what building a flow graph relies on, and numbers the instructions of each block.
  void checkBlocks(FunctionId function) {
    function_ = function;
    std::vector<BlockId> pending = {module_[function].entry()};
    for (BlockId block : module_[function].blocks)
      listedIn_[block] = function;
    while (!pending.empty() && !fault_) {
      BlockId id = pending.back();
      pending.pop_back();
      if (std::exchange(isReached_[id], true))
        continue;
      const Block& block = module_[id];
      expect(block.function == function && listedIn_[id] == function,
             "a block belongs to another function");
      if (!expect(!block.instructions.empty(), "a block is empty"))
        return;
      for (ValueId parameter : block.parameters)
        place(parameter, id, 0);
      uint32_t position = 0;
      for (ValueId value : block.instructions) {
        value_ = value;
        place(value, id, ++position);
        expect(module_[value].isTerminator() == (value == block.instructions.back()),
               "a block must end with its only terminator");
      }
      value_ = {};
      for (BlockId successor : module_.successorsOf(id))
        pending.push_back(successor);
    }
    if (!fault_)
      graphs_.try_emplace(function, module_, function);
  }

  void place(ValueId value, BlockId block, uint32_t position) {
    expect(module_[value].block == block, "a value names the wrong block");
    expect(!std::exchange(isPlaced_[value], true), "a value is defined twice");
    positions_[value] = position;
  }

  void findClosures(FunctionId function) {
    function_ = function;
    for (BlockId block : module_[function].blocks) {
      ValueId endOfRun;
      for (ValueId value : std::views::reverse(module_[block].instructions)) {
        if (module_[value].op != Op::Closure) {
          endOfRun = value;
          continue;
        }
        if (!isReached_[block]) {
          isCreatedInDeadCode_[module_[value].function()] = true;
          continue;
        }
        ValueId& creation = creations_[module_[value].function()];
        expect(!creation, "a function has two closure instructions");
        creation = endOfRun;
      }
    }
  }

  /// Going outwards from a function must come to an end.
  void checkNesting(FunctionId function) {
    function_ = function;
    FunctionId outer = function;
    for (; creations_[outer] && !reachedFrom_[outer]; outer = module_.ownerOf(creations_[outer]))
      reachedFrom_[outer] = function;
    expect(reachedFrom_[outer] != function, "a function is nested in itself");
  }

  /// Whether `value` is defined on every path to `user`, which may be in a nested function.
  bool isAvailable(ValueId value, ValueId user) const {
    if (!isPlaced_[value])
      return false;
    FunctionId owner = module_.ownerOf(value);
    while (module_.ownerOf(user) != owner) {
      user = creations_[module_.ownerOf(user)];
      if (!user)
        return false;
    }
    if (module_[value].block == module_[user].block)
      return positions_[value] < positions_[user];
    return graphs_.at(owner).dominates(module_[value].block, module_[user].block);
  }

  /// A function that is created only in unreachable code may use values that no longer exist.
  bool isOrphan(FunctionId function) const {
    while (creations_[function])
      function = module_.ownerOf(creations_[function]);
    return isCreatedInDeadCode_[function];
  }

  void checkInstructions(FunctionId function) {
    function_ = function;
    const FlowGraph& graph = graphs_.at(function);
    size_t closureCount = module_[function].takesClosure ? 1 : 0;
    expect(module_.parametersOf(function).size() ==
               module_[function].arity.parameterCount() + closureCount,
           "the parameters do not match the arity");
    expect(graph.predecessors(module_[function].entry()).empty(), "the entry has a predecessor");
    if (isOrphan(function))
      return;
    for (BlockId block : graph.blocks()) {
      for (ValueId value : module_[block].instructions) {
        value_ = value;
        checkShape(module_[value], graph);
        if (!fault_)
          checkOperands(module_[value]);
        if (!fault_)
          checkStage(module_[value]);
      }
    }
    value_ = {};
  }

  void checkOperands(const Instruction& instruction) {
    for (size_t i = 0; i < instruction.operands.size(); ++i) {
      ValueId operand = instruction.operands[i];
      if (!expect(static_cast<bool>(operand), "an operand is missing"))
        return;
      if (const Constant* constant = module_.asConstant(operand)) {
        if (constant->kind == Kind::Function || constant->kind == Kind::Method)
          expect(!module_[constant->function()].isRemoved(), "a constant's function is removed");
      } else {
        expect(isAvailable(operand, value_), "an operand does not dominate its use");
      }
    }
    if (!fault_ && (instruction.op == Op::GetMember || instruction.op == Op::SetMember))
      expect(isConstant(instruction.operands[1], Kind::Symbol), "a member's name is no symbol");
  }

  bool isConstant(ValueId value, Kind kind) const {
    const Constant* constant = module_.asConstant(value);
    return constant != nullptr && constant->kind == kind;
  }

  void checkStage(const Instruction& instruction) {
    const Op op = instruction.op;
    if (module_.stage == Stage::Nested) {
      expect(op != Op::CallDirect && op != Op::Box && op != Op::Unbox,
             "the operation belongs to a later stage");
      return;
    }
    expect(op != Op::Closure && op != Op::CallKnown, "the operation belongs to an earlier stage");
    if (module_.stage != Stage::Unboxed)
      return;

    for (size_t i = 0; i < instruction.operands.size(); ++i)
      expect(module_[instruction.operands[i]].representation ==
                 module_.neededRepresentation(instruction, i),
             "an operand has the wrong representation");
    expect(instruction.representation == module_.givenRepresentation(instruction) ||
               !instruction.hasResult(),
           "the result has the wrong representation");
    if (instruction.isCall() && instruction.frame == Frame::Replaced) {
      const TailGroupId group =
          op == Op::Call ? kUniversalTailGroup : module_[instruction.function()].tailGroup;
      expect(group && group == module_[function_].tailGroup, "a tail call leaves its tail group");
    }
  }

  /// How many operands an instruction must have, if that is fixed.
  std::optional<size_t> operandCount(const Instruction& instruction) const {
    switch (instruction.op) {
    case Op::GetGlobal:
    case Op::Closure:
    case Op::Unreachable:
      return 0;
    case Op::Store:
    case Op::GetMember:
    case Op::Check:
      return 2;
    case Op::SetMember:
      return 3;
    case Op::Make:
      return module_[instruction.layout()].fields.size();
    case Op::Call:
      return std::nullopt;
    case Op::CallKnown:
      return 1 + module_.parametersOf(instruction.function()).size();
    case Op::CallDirect:
      return module_.parametersOf(instruction.function()).size();
    case Op::Primitive:
      if (isForeignCall(instruction))
        return 1 + signatureOf(module_, instruction).parameters.size();
      return infoOf(instruction.primitive()).parameters.size();
    case Op::Jump:
      return module_[instruction.targets[0]].parameters.size();
    default:
      return 1;
    }
  }

  void checkShape(const Instruction& instruction, const FlowGraph& graph) {
    Op op = instruction.op;
    expect(op != Op::Constant && op != Op::Parameter, "a constant or parameter is in a block");
    bool namesFunction = op == Op::Closure || op == Op::CallKnown || op == Op::CallDirect;
    if (namesFunction &&
        !expect(!module_[instruction.function()].isRemoved(), "the function is removed"))
      return;
    size_t count = instruction.operands.size();
    if (isForeignCall(instruction) &&
        !expect(count > 0 && isConstant(instruction.operands[0], Kind::String) &&
                    CSignature::isValid(module_.asConstant(instruction.operands[0])->bytes),
                "a call of C does not start with a signature"))
      return;
    if (isAddressOfFunction(instruction) && count > 0) {
      auto isText = [&](ValueId operand, bool (*isValid)(std::string_view)) {
        return isConstant(operand, Kind::String) && isValid(module_.asConstant(operand)->bytes);
      };
      expect(isText(instruction.operands.front(), isCName) &&
                 isText(instruction.operands.back(), isCDeclaration),
             "a C function's name or declaration is not valid");
    }
    expect(count == operandCount(instruction).value_or(std::max<size_t>(count, 1)),
           "the number of operands is wrong");

    if (op == Op::Branch)
      for (BlockId target : instruction.targets)
        expect(graph.predecessors(target).size() == 1 && module_[target].parameters.empty(),
               "the target of a branch has another predecessor, or parameters");

    if (instruction.isTailCall()) {
      const Instruction& next =
          module_[module_[instruction.block].instructions[positions_[value_]]];
      expect(next.op == Op::Return && next.operands == std::vector{value_},
             "a tail call is not followed by its return");
    }
  }

  const Module& module_;
  FunctionId function_;
  ValueId value_;
  std::optional<Fault> fault_;

  std::unordered_map<FunctionId, FlowGraph> graphs_;
  SideTable<BlockId, FunctionId> listedIn_;
  SideTable<BlockId, bool> isReached_;
  SideTable<ValueId, bool> isPlaced_;
  /// From 1 within the block; 0 for a parameter.
  SideTable<ValueId, uint32_t> positions_;
  /// The instruction after the run of closures that creates a function.
  SideTable<FunctionId, ValueId> creations_;
  SideTable<FunctionId, bool> isCreatedInDeadCode_;
  SideTable<FunctionId, FunctionId> reachedFrom_;
};

} // namespace

std::optional<Fault> findFault(const Module& module) {
  return Verifier(module).run();
}

std::optional<std::string> verify(const Module& module) {
  const std::optional<Fault> fault = findFault(module);
  if (!fault)
    return std::nullopt;
  std::string place = "in @" + module[fault->function].name;
  if (fault->value) {
    const Block& block = module[module[fault->value].block];
    const auto before =
        std::ranges::find(block.instructions, fault->value) - block.instructions.begin();
    place += ", instruction " + std::to_string(before + 1) + " of ^" + std::string(block.name);
  }
  return place + ": " + fault->rule;
}

} // namespace ingot::ir
