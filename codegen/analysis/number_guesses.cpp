#include "codegen/analysis/number_guesses.h"

#include "codegen/analysis/elements.h"
#include "codegen/analysis/heat.h"
#include "codegen/analysis/queries.h"
#include "codegen/analysis/type_flow.h"
#include "frontend/ir/primitive.h"

#include <algorithm>
#include <map>
#include <unordered_set>
#include <utility>

namespace ingot::analysis {
namespace {

using namespace ir;

constexpr KindSet kEither = {Kind::Fixnum, Kind::Float};
/// Each sweep carries a hint at least one operation further.
constexpr int kMaxSweeps = 6;

enum class Arithmetic : uint8_t { None, Additive, Multiply, Divide, Integral, Equal, Order };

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
  case Primitive::IntegerAnd:
  case Primitive::IntegerOr:
  case Primitive::IntegerXor:
  case Primitive::IntegerShift:
    return Arithmetic::Integral;
  case Primitive::NumberEqual:
    return Arithmetic::Equal;
  case Primitive::NumberLess:
  case Primitive::NumberLessOrEqual:
    return Arithmetic::Order;
  default:
    return Arithmetic::None;
  }
}

/// A value, or somewhere that values pass through: a field, a global, a function's result or
/// the arrays of one origin.
struct Node {
  NumberGuess guess;
  bool isAlwaysNumber = false;
  bool isNeverBignum = false;
  /// Whether it can be only one fixnum, or is a global that can be a ratio.
  bool isLiteral = false;
  std::vector<Node*> copiedFrom;
  std::vector<Node*> copiedTo;
  std::vector<size_t> operations;
};

struct Operation {
  Arithmetic arithmetic;
  Node* left;
  Node* right;
  Node* result;
  /// Whether it is a product or a shift that may overflow.
  bool mayScaleUp;

  bool compares() const {
    return arithmetic == Arithmetic::Equal || arithmetic == Arithmetic::Order;
  }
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
    connectElements();
    for (ValueId value : module_.values.ids()) {
      values_[value.index].isAlwaysNumber = module_[value].type.is(kNumbers);
      values_[value.index].isNeverBignum = !module_[value].type.mayBe(Kind::Bignum);
    }
    for (ValueId value : module_.values.ids())
      seed(value);

    findPackedWords();
    for (Node* index : indices_)
      suggest(*index, Kind::Fixnum);
    sweep([](const Operation& operation) {
      return operation.compares() ? KindSet() : hintFrom(operation, kIntegers);
    });
    for (Node* integer : integers_)
      add(*integer, {.kinds = Kind::Fixnum});
    sweep([](const Operation& operation) {
      const bool endsCount = operation.arithmetic == Arithmetic::Equal &&
                             (counts(*operation.left) || counts(*operation.right));
      return operation.arithmetic == Arithmetic::Integral || endsCount ? KindSet(Kind::Fixnum)
                                                                       : KindSet();
    });
    sweep([](const Operation& operation) { return hintFrom(operation, Kind::Float); });
    suggestUnseenFloats();
    sweep([](const Operation& operation) {
      return scales(operation) ? KindSet() : hintFrom(operation, Kind::Fixnum);
    });
    if (hasFloatLiterals_) {
      sweep([](const Operation& operation) {
        return scales(operation) ? KindSet(Kind::Float) : hintFrom(operation, Kind::Float);
      });
    }
    sweep([](const Operation&) { return KindSet(Kind::Fixnum); });
    findFrequentFixnums();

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
    const ValueList& operands = instruction.operands;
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
        const bool mayScaleUp =
            instruction.type.mayBe(Kind::Bignum) &&
            (arithmetic == Arithmetic::Multiply || instruction.is(Primitive::IntegerShift));
        operations_.push_back(
            {arithmetic, &node(operands[0]), &node(operands[1]), &node(value), mayScaleUp});
      }
    }
  }

  /// It takes a further inference, so it is left out unless some array holds numbers of both kinds,
  /// or is given words.
  void connectElements() {
    std::vector<ValueId> accesses;
    bool isAnyMixed = false;
    forEachInstruction(module_, [&](ValueId value, const Instruction& instruction) {
      const ElementAccess* access = elementAccessOf(instruction);
      if ((access && access->raw) || instruction.is(Primitive::VectorNew) ||
          instruction.is(Primitive::ListAppend))
        accesses.push_back(value);
      if (access && access->raw && access->stores)
        storedInArrays_.push_back(&node(instruction.operands.back()));
      else if (access && access->raw && instruction.type.contains(kNumbers | Kind::Pair))
        unseenElements_.push_back(&node(value));
      isAnyMixed |= access && instruction.type.is(kNumbers | kSingletons) &&
                    instruction.type.kinds().contains(kEither);
      isAnyMixed |= access && access->raw && access->stores &&
                    module_[instruction.operands.back()].type.needsWord();
    });
    if (!isAnyMixed)
      return;

    const SideTable<ValueId, Type> origins = findArrayOrigins(module_);
    for (ValueId value : accesses) {
      const Instruction& access = module_[value];
      const bool makes = access.is(Primitive::VectorNew);
      for (Origin origin : origins[makes ? value : access.operands[0]].origins()) {
        if (makes || !access.hasResult())
          copy(node(access.operands.back()), elements_[origin]);
        else
          copy(elements_[origin], node(value));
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
    const bool isStoredRatio = instruction.op == Op::GetGlobal && instruction.type.is(kRationals) &&
                               instruction.type.mayBe(Kind::Ratio);
    seeded.isLiteral =
        isStoredRatio || (instruction.type.is(Kind::Fixnum) &&
                          instruction.type.range().low == instruction.type.range().high);
    if (instruction.type.needsWord())
      add(seeded, {.kinds = kIntegers});
    else if (isStoredRatio)
      add(seeded, {.kinds = kEither});
    else if ((instruction.type.kinds() & (kIntegers | Kind::Float)) == kIntegers)
      integers_.push_back(&seeded);
    else if (KindSet kinds = instruction.type.kinds() & kEither; kinds.size() == 1)
      add(seeded, {.kinds = kinds});
    else if (!instruction.type.isNone() && !instruction.type.mayBe(kNumbers))
      add(seeded, {.mayBeOther = true});
    hasFloatLiterals_ |= instruction.op == Op::Constant && instruction.type.is(Kind::Float) &&
                         !(seeded.copiedTo.empty() && seeded.operations.empty());
  }

  static KindSet resultOf(const Operation& operation) {
    KindSet left = operation.left->guess.kinds;
    KindSet right = operation.right->guess.kinds;
    if (operation.compares())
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
      if (next->isNeverBignum)
        added.kinds = added.kinds - Kind::Bignum;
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

  /// What is put together from parts, such as bytes, and then kept with words, is a word too.
  void findPackedWords() {
    std::unordered_set<const Node*> keptWithWords;
    std::vector<const Node*> pending;
    const auto startAt = [&](const Node& place) {
      if (place.guess.kinds == kIntegers)
        pending.push_back(&place);
    };
    std::ranges::for_each(std::views::values(elements_), startAt);
    for (const std::vector<Node>* places : {&values_, &fields_, &globals_})
      std::ranges::for_each(*places, startAt);
    while (!pending.empty()) {
      const Node* next = pending.back();
      pending.pop_back();
      for (const Node* source : next->copiedFrom)
        if (source->guess.kinds == Kind::Fixnum && keptWithWords.insert(source).second)
          pending.push_back(source);
    }

    for (const Operation& scaling : operations_) {
      if (!scaling.mayScaleUp)
        continue;
      for (size_t index : scaling.result->operations)
        if (Node* packed = operations_[index].result; keptWithWords.contains(packed))
          add(*packed, {.kinds = kIntegers});
    }
  }

  /// The arrays that inference has lost track of are taken to hold floats, if those are the only
  /// numbers that the program computes for any array.
  void suggestUnseenFloats() {
    const auto isFloat = [](const Node* stored) { return stored->guess.kinds == Kind::Float; };
    const auto isCount = [](const Node* stored) { return counts(*stored); };
    if (std::ranges::none_of(storedInArrays_, isFloat) ||
        std::ranges::any_of(storedInArrays_, isCount))
      return;
    for (Node* loaded : unseenElements_)
      if (loaded->guess.kinds.isEmpty() && !loaded->operations.empty())
        add(*loaded, {.kinds = Kind::Float});
  }

  static bool counts(const Node& party) {
    return party.guess.kinds == Kind::Fixnum && !party.isLiteral;
  }

  /// Follows the fixnums that are computed into the places that they share with floats.
  void findFrequentFixnums() {
    std::vector<Node*> pending;
    const auto mark = [&](Node* reached) {
      if (!std::exchange(reached->guess.isOftenFixnum, true))
        pending.push_back(reached);
    };
    const auto isUsuallyFixnum = [](const Node* party) {
      return party->guess.isOftenFixnum || party->guess.kinds == Kind::Fixnum;
    };
    for (Node& value : values_)
      if (counts(value))
        mark(&value);
    while (!pending.empty()) {
      const Node& next = *pending.back();
      pending.pop_back();
      std::ranges::for_each(next.copiedTo, mark);
      for (size_t index : next.operations)
        if (isUsuallyFixnum(operations_[index].left) && isUsuallyFixnum(operations_[index].right))
          mark(operations_[index].result);
    }
  }

  static bool scales(const Operation& operation) {
    return operation.arithmetic == Arithmetic::Multiply ||
           operation.arithmetic == Arithmetic::Divide;
  }

  static KindSet hintFrom(const Operation& operation, KindSet kind) {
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
  std::map<Origin, Node> elements_;
  std::vector<Operation> operations_;
  std::vector<Node*> indices_;
  /// Those of any size. They are fixnums, unless they meet words.
  std::vector<Node*> integers_;
  std::vector<const Node*> storedInArrays_;
  /// The values that are read from arrays which may hold anything.
  std::vector<Node*> unseenElements_;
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

std::vector<BlockId> findDeepDoubts(const Module& module, FunctionId function,
                                    const SideTable<ValueId, NumberGuess>& guesses) {
  const auto isAtTimesExact = [&](ValueId operand) {
    const NumberGuess& guess = guesses[withoutAliases(module, operand)];
    return guess.kinds == kEither && guess.leansToFloat() &&
           module[operand].type.kinds().contains(kEither);
  };
  const auto isDoubtful = [&](ValueId value) {
    return isGenericArithmetic(module[value]) &&
           std::ranges::all_of(module[value].operands, isAtTimesExact);
  };
  std::vector<BlockId> blocks = module[function].blocks;
  std::erase_if(blocks, [&](BlockId block) {
    return std::ranges::none_of(module[block].instructions, isDoubtful);
  });
  if (!blocks.empty()) {
    const Nesting nesting(module, function);
    std::erase_if(blocks, [&](BlockId block) { return nesting.depthOf(block) < 2; });
  }
  return blocks;
}

} // namespace ingot::analysis
