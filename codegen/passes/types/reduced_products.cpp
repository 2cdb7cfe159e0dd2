#include "codegen/passes/types/reduced_products.h"

#include "codegen/passes/tools/rewriting.h"
#include "frontend/ir/primitive.h"

namespace ingot::passes {
namespace {

using namespace ir;

/// On integers, a sum, a difference or a product cannot fail.
void dropPart(Module& module, ValueId part) {
  module[module[part].block].instructions.eraseAll(part);
}

void fuseProduct(Module& module, ValueId division, const analysis::ReducedProduct& dividend) {
  const ValueId zero = module.fixnum(0);
  const ValueList factors = module[dividend.product].operands;
  ValueList operands = {factors[0], factors[1], zero, module[division].operands[1]};
  if (dividend.sum) {
    const ValueList terms = module[dividend.sum].operands;
    const bool startsWithProduct = terms[0] == dividend.product;
    operands[2] = terms[startsWithProduct ? 1 : 0];
    if (module[dividend.sum].is(Primitive::NumberSubtract)) {
      ValueId& negated = operands[startsWithProduct ? 2 : 1];
      negated = insertPrimitive(module, division, Primitive::NumberSubtract, {zero, negated});
    }
    dropPart(module, dividend.sum);
  }
  dropPart(module, dividend.product);
  module[division].operands = std::move(operands);
  module[division].become(module[division].is(Primitive::NumberModulo)
                              ? Primitive::ProductModulo
                              : Primitive::ProductRemainder);
}

/// Computes a dividend in words, by reducing each step of it.
class Congruence {
public:
  Congruence(Module& module, ValueId division, const std::set<ValueId>& parts)
      : module_(module), division_(division), parts_(parts),
        modulus_(module[division].operands[1]) {}

  void rewrite() {
    // The last step gives the least residue, so the division can take its place.
    const ValueId last = termOf(module_[division_].operands[0]);
    module_[division_].operands = module_[last].operands;
    module_[division_].become(Primitive::WordProductModulo);
    dropPart(module_, last);
    for (const ValueId part : parts_)
      dropPart(module_, part);
  }

private:
  /// A word that is congruent to the value, or to its negative, plus the addend if there is one.
  ValueId termOf(ValueId value, bool isNegated = false, ValueId addend = {}) {
    if (!parts_.contains(value)) {
      const ValueId word = isNegated ? negativeOf(residueOf(value)) : residueOf(value);
      return addend ? multiplyAndAdd(word, module_.fixnum(1), addend) : word;
    }
    const ValueId left = module_[value].operands[0];
    const ValueId right = module_[value].operands[1];
    if (module_[value].is(Primitive::NumberMultiply)) {
      const ValueId first = termOf(left);
      const ValueId second = termOf(right, isNegated);
      return multiplyAndAdd(first, second, addend ? addend : module_.fixnum(0));
    }
    // A plain term comes first, since a product takes it along at no cost.
    const bool isRightNegated = isNegated != module_[value].is(Primitive::NumberSubtract);
    if (parts_.contains(left))
      return termOf(left, isNegated, termOf(right, isRightNegated, addend));
    return termOf(right, isRightNegated, termOf(left, isNegated, addend));
  }

  ValueId residueOf(ValueId integer) {
    return module_[integer].type.isWord() ? integer
                                          : insert(Primitive::WordResidue, {integer, modulus_});
  }

  ValueId negativeOf(ValueId word) {
    const ValueId least = insert(Primitive::WordRemainder, {word, modulus_});
    return insert(Primitive::WordSubtract, {modulus_, least});
  }

  ValueId multiplyAndAdd(ValueId left, ValueId right, ValueId addend) {
    return insert(Primitive::WordProductModulo, {left, right, addend, modulus_});
  }

  ValueId insert(Primitive primitive, ValueList operands) {
    return insertPrimitive(module_, division_, primitive, std::move(operands));
  }

  Module& module_;
  ValueId division_;
  const std::set<ValueId>& parts_;
  ValueId modulus_;
};

} // namespace

void reduceProducts(Module& module, const analysis::WideArithmetic& wide) {
  for (const auto& [division, dividend] : wide.products)
    fuseProduct(module, division, dividend);
  for (const auto& [division, parts] : wide.congruences)
    Congruence(module, division, parts).rewrite();
}

} // namespace ingot::passes
