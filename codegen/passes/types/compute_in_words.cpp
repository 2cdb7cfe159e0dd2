// Hashes and random generators keep their numbers to 64 bits with a mask or a modulo:
//
//   %product = number_multiply %h, %prime     =>     %product = word_multiply %h, %prime
//   %next = integer_and %product, %mask              %next = word_and %product, %mask
//
// The product is then another number, but with the same low bits, and nothing needs the others.
// Inference has already typed the masked values as words, so `unbox` keeps them raw.
#include "codegen/analysis/integer_bounds.h"
#include "codegen/analysis/queries.h"
#include "codegen/analysis/wide_arithmetic.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/tools/rewriting.h"
#include "codegen/passes/types/reduced_products.h"
#include "frontend/ir/primitive.h"

#include <algorithm>

namespace ingot::passes {
namespace {

using namespace ir;

/// In one block.
constexpr size_t kMostRecomputed = 16;

struct WordForm {
  Primitive generic;
  Primitive forWords;
  /// Whether it gives the very same result for any words. If not, it gives the same low bits.
  bool isExact = true;
};

constexpr std::array kWordForms = {
    WordForm{Primitive::NumberAdd, Primitive::WordAdd, false},
    WordForm{Primitive::NumberSubtract, Primitive::WordSubtract, false},
    WordForm{Primitive::NumberMultiply, Primitive::WordMultiply, false},
    WordForm{Primitive::IntegerShift, Primitive::WordShift, false},
    WordForm{Primitive::IntegerAnd, Primitive::WordAnd},
    WordForm{Primitive::IntegerOr, Primitive::WordOr},
    WordForm{Primitive::IntegerXor, Primitive::WordXor},
    WordForm{Primitive::NumberQuotient, Primitive::WordQuotient},
    WordForm{Primitive::NumberFloorQuotient, Primitive::WordQuotient},
    WordForm{Primitive::NumberRemainder, Primitive::WordRemainder},
    WordForm{Primitive::NumberModulo, Primitive::WordRemainder},
    WordForm{Primitive::NumberEqual, Primitive::WordEqual},
    WordForm{Primitive::Eqv, Primitive::WordEqual},
    WordForm{Primitive::Isomorphic, Primitive::WordEqual},
    WordForm{Primitive::NumberLess, Primitive::WordLess},
    WordForm{Primitive::NumberLessOrEqual, Primitive::WordLessOrEqual},
    WordForm{Primitive::NumberToFloat, Primitive::WordToFloat},
    WordForm{Primitive::IntegerIsOdd, Primitive::WordIsOdd},
    WordForm{Primitive::IntegerLength, Primitive::WordLength},
    WordForm{Primitive::IntegerBitCount, Primitive::WordBitCount},
    WordForm{Primitive::IntegerLowestBit, Primitive::WordLowestBit},
    WordForm{Primitive::IntegerHasBit, Primitive::WordHasBit},
};

const WordForm* wordFormOf(const Instruction& instruction) {
  const auto* form = std::ranges::find(kWordForms, instruction.primitive(), &WordForm::generic);
  return instruction.op == Op::Primitive && form != kWordForms.end() ? form : nullptr;
}

class WordConverter {
public:
  WordConverter(Module& module, FunctionId function) : module_(module), function_(function) {}

  void run() {
    recomputeInRareBlocks();
    const analysis::WideArithmetic wide =
        analysis::findWideArithmetic(module_, function_, analysis::Integers::Known);
    reduceProducts(module_, wide);
    // This goes by the types that the wrapping values have until then.
    const auto mayConvert = [&](const Instruction& instruction) {
      return (instruction.op == Op::Is || wordFormOf(instruction)) &&
             std::ranges::any_of(instruction.operands, [&](ValueId operand) {
               return module_[operand].type.mayBe(Kind::Bignum);
             });
    };
    for (ValueId value : analysis::selectBackwards(module_, function_, mayConvert))
      if (!wide.wrapping.contains(value))
        convertExactly(value);
    for (ValueId value : wide.wrapping)
      wrap(value);
    if (!wide.wrapping.empty())
      truncateArguments(wide.wrapping);
    orderBlocks(module_, function_);
  }

private:
  bool isWord(ValueId value) const { return module_[value].type.isWord(); }

  /// An error, or a function's generic copy, needs a value in full. That is no reason for the usual
  /// path to compute it so.
  void recomputeInRareBlocks() {
    const std::set<ValueId> wide =
        analysis::findWideArithmetic(module_, function_, analysis::Integers::HopedFor).members();
    for (BlockId block : module_[function_].blocks) {
      if (wide.empty() || !analysis::isRare(module_, block))
        continue;
      std::map<ValueId, ValueId> copies;
      for (ValueId user : ValueList(module_[block].instructions))
        for (ValueId& operand : module_[user].operands)
          operand = recompute(operand, user, wide, copies);
    }
  }

  ValueId recompute(ValueId value, ValueId user, const std::set<ValueId>& wide,
                    std::map<ValueId, ValueId>& copies) {
    const ValueId root = analysis::withoutAliases(module_, value);
    Instruction copy = module_[root];
    const auto isInteger = [&](ValueId operand) { return module_[operand].type.is(kIntegers); };
    if (!wide.contains(root) || copy.op != Op::Primitive || copy.block == module_[user].block ||
        !std::ranges::all_of(copy.operands, isInteger) || copies.size() > kMostRecomputed)
      return value;
    if (copies.try_emplace(root).second) {
      for (ValueId& operand : copy.operands)
        operand = recompute(operand, user, wide, copies);
      copies[root] = insertBefore(module_, user, std::move(copy));
    }
    return copies[root];
  }

  void convertExactly(ValueId value) {
    Instruction& instruction = module_[value];
    const ValueList operands = instruction.operands;
    if (instruction.op == Op::Is)
      return convertTest(instruction);

    const WordForm& form = *wordFormOf(instruction);
    const std::optional<Int128> mask = analysis::maskOfDivision(module_, instruction);
    const bool startsWithInteger = module_[operands[0]].type.is(kIntegers);
    if (mask && startsWithInteger) {
      instruction.operands[1] = module_.integer(*mask);
      instruction.become(Primitive::WordAnd);
    } else if (instruction.is(Primitive::IntegerAnd)) {
      if (isWord(operands[0]) || isWord(operands[1]))
        instruction.become(form.forWords);
    } else if (instruction.is(Primitive::IntegerShift)) {
      if (isWord(operands[0]) && Type(Range{kMinFixnum, 0}).contains(module_[operands[1]].type))
        instruction.become(form.forWords);
    } else if (form.isExact && isWord(operands.front()) && isWord(operands.back())) {
      const bool divides =
          form.forWords == Primitive::WordQuotient || form.forWords == Primitive::WordRemainder;
      if (divides && analysis::boundsOf(module_, operands[1]).low == 0)
        return convertDivision(value, form.forWords);
      instruction.become(form.forWords);
    }
  }

  /// Leaves a division by zero to the generic operation, which has the message for it.
  void convertDivision(ValueId value, Primitive forWords) {
    Expansion expansion(module_, value);
    Builder& builder = expansion.builder();
    const Instruction& generic = expansion.original();
    const ValueId isZero =
        builder.primitive(Primitive::WordEqual, {generic.operands[1], module_.fixnum(0)});
    const Builder::Arms arms = builder.branch(isZero);
    builder.moveTo(arms.whenTrue);
    builder.append(generic);
    builder.unreachable();
    builder.moveTo(arms.whenFalse);
    const ValueId result = builder.primitive(forWords, generic.operands);
    module_[result].type = generic.type;
    expansion.yield(result);
  }

  /// A word need not be boxed to tell a fixnum from a bignum.
  void convertTest(Instruction& test) {
    const ValueId word = test.operands[0];
    const Type& passing = module_[test.test()];
    if (!isWord(word) || passing.mayBe(Kind::Fixnum) == passing.mayBe(Kind::Bignum))
      return;
    const ValueId largestFixnum = module_.fixnum(kMaxFixnum);
    const bool wantsFixnum = passing.mayBe(Kind::Fixnum);
    test.operands =
        wantsFixnum ? std::vector{word, largestFixnum} : std::vector{largestFixnum, word};
    test.become(wantsFixnum ? Primitive::WordLessOrEqual : Primitive::WordLess);
  }

  void wrap(ValueId value) {
    Instruction& instruction = module_[value];
    // What an alias names need not wrap.
    if (instruction.isAlias()) {
      instruction.operands = {instruction.operands[0], module_.fixnum(0)};
      instruction.become(Primitive::WordOr);
    } else if (const WordForm* form = wordFormOf(instruction)) {
      instruction.become(form->forWords);
    }
    instruction.type = Type::word();
  }

  /// Keeps the type of each wrapping parameter true.
  void truncateArguments(const std::set<ValueId>& wrapping) {
    const auto isJump = [](const Instruction& instruction) { return instruction.op == Op::Jump; };
    for (ValueId jump : analysis::selectBackwards(module_, function_, isJump)) {
      const ValueList& parameters = module_[module_[jump].targets[0]].parameters;
      for (size_t i = 0; i < parameters.size(); ++i) {
        const ValueId argument = module_[jump].operands[i];
        if (!wrapping.contains(parameters[i]) || isWord(argument))
          continue;
        module_[jump].operands[i] = insertPrimitive(module_, jump, Primitive::WordOr,
                                                    {argument, module_.fixnum(0)}, Type::word());
      }
    }
  }

  Module& module_;
  FunctionId function_;
};

} // namespace

void computeInWords(Module& module) {
  for (FunctionId function : module.liveFunctions())
    WordConverter(module, function).run();
}

} // namespace ingot::passes
