#include "codegen/analysis/number_guesses.h"

#include "codegen/analysis/queries.h"
#include "frontend/ir/primitive.h"

#include <unordered_set>
#include <utility>

namespace ingot::analysis {
namespace {

using namespace ir;

constexpr KindSet kEither = {Kind::Fixnum, Kind::Float};
/// Each sweep carries a hint at least one operation further.
constexpr int kMaxSweeps = 6;

enum class Arithmetic : uint8_t { None, Additive, Multiply, Divide, Integral, Compare };

Arithmetic arithmeticOf(const Instruction& instruction) {
  if (instruction.op != Op::Primitive)
    return Arithmetic::None;
  switch (instruction.primitive()) {
  case Primitive::NumberAdd:
  case Primitive::NumberSubtract:
    return Arithmetic::Additive;
  case Primitive::NumberMultiply:
    return Arithmetic::Multiply;
  case Primitive::NumberDivide:
    return Arithmetic::Divide;
  case Primitive::NumberQuotient:
  case Primitive::NumberRemainder:
  case Primitive::NumberModulo:
    return Arithmetic::Integral;
  case Primitive::NumberEqual:
  case Primitive::NumberLess:
  case Primitive::NumberLessOrEqual:
    return Arithmetic::Compare;
  default:
    return Arithmetic::None;
  }
}

/// A value, or somewhere that values pass through: a field, a global or a function's result.
struct Node {
  NumberGuess guess;
  bool isAlwaysNumber = false;
  std::vector<Node*> copiedFrom;
  std::vector<Node*> copiedTo;
  std::vector<size_t> operations;
};

struct Operation {
  Arithmetic arithmetic;
  Node* left;
  Node* right;
  Node* result;
};

class Guesser {
public:
  explicit Guesser(const Module& module)
      : module_(module), values_(module.values.size()), fields_(module.fields.size()),
        globals_(module.globals.size()), results_(module.functions.size()) {}

  SideTable<ValueId, NumberGuess> run() {
    forEachInstruction(module_, [&](ValueId value, const Instruction& instruction) {
      connect(value, instruction);
    });
    for (ValueId value : module_.values.ids())
      values_[value.index].isAlwaysNumber = module_[value].type.is(kNumbers);
    for (ValueId value : module_.values.ids())
      seed(value);

    for (Node* index : indices_)
      suggest(*index, Kind::Fixnum);
    sweep([](const Operation& operation) {
      return operation.arithmetic == Arithmetic::Integral ? KindSet(Kind::Fixnum) : KindSet();
    });
    sweep([](const Operation& operation) { return hintFrom(operation, Kind::Float); });
    sweep([](const Operation& operation) {
      return scales(operation) ? KindSet() : hintFrom(operation, Kind::Fixnum);
    });
    if (hasFloatLiterals_) {
      sweep([](const Operation& operation) {
        return scales(operation) ? KindSet(Kind::Float) : hintFrom(operation, Kind::Float);
      });
    }
    sweep([](const Operation&) { return KindSet(Kind::Fixnum); });

    SideTable<ValueId, NumberGuess> guesses;
    for (ValueId value : module_.values.ids())
      guesses[value] = values_[value.index].guess;
    return guesses;
  }

private:
  Node& node(ValueId value) { return values_[withoutAliases(module_, value).index]; }

  static void copy(Node& from, Node& to) {
    from.copiedTo.push_back(&to);
    to.copiedFrom.push_back(&from);
  }

  void copyAll(std::span<const ValueId> arguments, std::span<const ValueId> parameters) {
    for (size_t i = 0; i < arguments.size(); ++i)
      copy(node(arguments[i]), node(parameters[i]));
  }

  void store(ValueId value, FieldId field) {
    if (!module_[field].isShared)
      copy(node(value), fields_[field.index]);
  }

  void connect(ValueId value, const Instruction& instruction) {
    const std::vector<ValueId>& operands = instruction.operands;
    switch (instruction.op) {
    case Op::Jump:
      return copyAll(operands, module_[instruction.targets[0]].parameters);
    case Op::CallDirect:
      // One caller's use of a result says nothing of what the function gives to the others.
      results_[instruction.function().index].copiedTo.push_back(&node(value));
      return copyAll(operands, module_.parametersOf(instruction.function()));
    case Op::Return:
      return copy(node(operands[0]), results_[module_.ownerOf(value).index]);
    case Op::Make:
      for (size_t i = 0; i < operands.size(); ++i)
        store(operands[i], module_[instruction.layout()].fields[i]);
      return;
    case Op::Store:
      return store(operands[1], instruction.field());
    case Op::Load:
      if (!module_[instruction.field()].isShared)
        copy(fields_[instruction.field().index], node(value));
      return;
    case Op::SetGlobal:
      return copy(node(operands[0]), globals_[instruction.global().index]);
    case Op::GetGlobal:
      return copy(globals_[instruction.global().index], node(value));
    case Op::Check:
      return noteTest(instruction);
    case Op::Branch:
      // A test that leads to an error tells of nothing that the program expects.
      if (module_[operands[0]].op == Op::Is && !fails(instruction.targets[0]) &&
          !fails(instruction.targets[1]))
        noteTest(module_[operands[0]]);
      return;
    default:
      if (Arithmetic arithmetic = arithmeticOf(instruction); arithmetic != Arithmetic::None) {
        for (ValueId operand : operands)
          node(operand).operations.push_back(operations_.size());
        operations_.push_back({arithmetic, &node(operands[0]), &node(operands[1]), &node(value)});
      }
    }
  }

  bool fails(BlockId block) const {
    return module_[module_.terminatorOf(block)].op == Op::Unreachable;
  }

  void noteTest(const Instruction& test) {
    const Type& accepted = module_[test.test()];
    Node& tested = node(test.operands[0]);
    if (test.op == Op::Check && accepted.is(Kind::Fixnum))
      indices_.push_back(&tested);
    if (!accepted.mayBe(kNumbers) || (test.op == Op::Is && accepted.contains(kNumbers)))
      tested.guess.mayBeOther = true;
  }

  void seed(ValueId value) {
    const Instruction& instruction = module_[value];
    Node& seeded = values_[value.index];
    if (KindSet kinds = instruction.type.kinds() & kEither; kinds.size() == 1)
      add(seeded, {.kinds = kinds});
    else if (!instruction.type.isNone() && !instruction.type.mayBe(kNumbers))
      add(seeded, {.mayBeOther = true});
    hasFloatLiterals_ |= instruction.op == Op::Constant && instruction.type.is(Kind::Float) &&
                         !(seeded.copiedTo.empty() && seeded.operations.empty());
  }

  static KindSet resultOf(const Operation& operation) {
    KindSet left = operation.left->guess.kinds;
    KindSet right = operation.right->guess.kinds;
    if (operation.arithmetic == Arithmetic::Compare)
      return {};
    if (left == Kind::Float || right == Kind::Float)
      return Kind::Float;
    if (left.isEmpty() || right.isEmpty())
      return {};
    return operation.arithmetic == Arithmetic::Divide ? kEither : left | right;
  }

  /// Adds to a guess, and to all that follows from it.
  void add(Node& target, NumberGuess more) {
    std::vector<std::pair<Node*, NumberGuess>> pending = {{&target, more}};
    while (!pending.empty()) {
      auto [next, added] = pending.back();
      pending.pop_back();
      NumberGuess& guess = next->guess;
      added.mayBeOther &= !next->isAlwaysNumber;
      if (guess.kinds.contains(added.kinds) && (guess.mayBeOther || !added.mayBeOther))
        continue;
      guess = {guess.kinds | added.kinds, guess.mayBeOther || added.mayBeOther};
      for (Node* successor : next->copiedTo)
        pending.emplace_back(successor, added);
      for (size_t index : next->operations)
        pending.push_back({operations_[index].result, {.kinds = resultOf(operations_[index])}});
    }
  }

  /// Settles an open guess, and the open ones that it is a copy of. A guess that is already
  /// definite passes on its own kind instead.
  bool suggest(Node& target, KindSet kind) {
    if (!target.guess.kinds.isEmpty())
      kind = target.guess.isDefinite() ? target.guess.kinds : KindSet();
    std::vector<Node*> open;
    std::vector<Node*> pending = {&target};
    while (!kind.isEmpty() && !pending.empty()) {
      Node* next = pending.back();
      pending.pop_back();
      if (!kind.contains(next->guess.kinds) || !visited_.insert(next).second)
        continue;
      if (next->guess.kinds.isEmpty())
        open.push_back(next);
      pending.insert(pending.end(), next->copiedFrom.begin(), next->copiedFrom.end());
    }
    for (Node* settled : open)
      add(*settled, {.kinds = kind});
    return !open.empty();
  }

  static bool scales(const Operation& operation) {
    return operation.arithmetic == Arithmetic::Multiply ||
           operation.arithmetic == Arithmetic::Divide;
  }

  static KindSet hintFrom(const Operation& operation, Kind kind) {
    for (const Node* party : {operation.left, operation.right, operation.result})
      if (party->guess.kinds == kind)
        return kind;
    return {};
  }

  void sweep(KindSet (*hint)(const Operation&)) {
    bool changed = true;
    for (int count = 0; changed && count < kMaxSweeps; ++count) {
      changed = false;
      for (const Operation& operation : std::views::reverse(operations_)) {
        changed |= suggest(*operation.left, hint(operation));
        changed |= suggest(*operation.right, hint(operation));
      }
    }
  }

  const Module& module_;
  std::vector<Node> values_;
  std::vector<Node> fields_;
  std::vector<Node> globals_;
  std::vector<Node> results_;
  std::vector<Operation> operations_;
  std::vector<Node*> indices_;
  std::unordered_set<const Node*> visited_;
  bool hasFloatLiterals_ = false;
};

} // namespace

bool isGenericArithmetic(const Instruction& instruction) {
  return arithmeticOf(instruction) != Arithmetic::None;
}

SideTable<ValueId, NumberGuess> guessNumbers(const Module& module) {
  return Guesser(module).run();
}

} // namespace ingot::analysis
