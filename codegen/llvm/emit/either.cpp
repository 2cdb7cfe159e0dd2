#include "codegen/llvm/emit/either.h"

#include "codegen/analysis/queries.h"
#include "codegen/llvm/emit/type_tests.h"

namespace ingot::backend {
namespace {

constexpr abi::Value kFloatMark = abi::Value::selfTagged(0.0).value_or(abi::kAbsent);

} // namespace

Either EitherEmitter::fromFloat(llvm::Value* number) {
  return {number, emitter_.word(kFloatMark)};
}

Either EitherEmitter::fromOther(llvm::Value* word) {
  return {llvm::PoisonValue::get(emitter_.getDoubleTy()), word};
}

llvm::Value* EitherEmitter::isFloat(Either value) {
  return emitter_.CreateICmpEQ(value.word, emitter_.word(kFloatMark), "is.float");
}

Either EitherEmitter::choose(llvm::Value* isFloat, llvm::function_ref<Either()> whenFloat,
                             llvm::function_ref<Either()> otherwise) {
  if (auto* known = llvm::dyn_cast<llvm::ConstantInt>(isFloat))
    return known->isOne() ? whenFloat() : otherwise();

  llvm::BasicBlock* done = emitter_.addBlock("either");
  llvm::BasicBlock* other = emitter_.addBlock("other");
  llvm::BasicBlock* raw = emitter_.addBlock("float");
  emitter_.CreateCondBr(isFloat, raw, other,
                        llvm::MDBuilder(emitter_.getContext()).createBranchWeights(20, 1));
  auto* number = llvm::PHINode::Create(emitter_.getDoubleTy(), 2, "", done);
  auto* word = llvm::PHINode::Create(emitter_.getInt64Ty(), 2, "", done);
  for (auto [block, emit] : {std::pair(raw, whenFloat), std::pair(other, otherwise)}) {
    emitter_.SetInsertPoint(block);
    const Either result = emit();
    number->addIncoming(result.number, emitter_.GetInsertBlock());
    word->addIncoming(result.word, emitter_.GetInsertBlock());
    emitter_.CreateBr(done);
  }
  emitter_.SetInsertPoint(done);
  return {number, word};
}

Either EitherEmitter::fromTagged(llvm::Value* tagged, const ir::Type& type) {
  return choose(
      emitTypeTest(emitter_, tagged, type, Kind::Float),
      [&] { return fromFloat(emitter_.unbox(tagged, ir::Representation::Float)); },
      [&] { return fromOther(tagged); });
}

llvm::Value* EitherEmitter::toTagged(Either value, const ir::Type& type) {
  const auto box = [&] { return fromOther(emitter_.box(value.number, ir::Representation::Float)); };
  return choose(test(value, type, Kind::Float), box, [&] { return fromOther(value.word); }).word;
}

llvm::Value* EitherEmitter::test(Either value, const ir::Type& known, const ir::Type& test) {
  const ir::Type others = known - Kind::Float;
  if (known.mayBe(Kind::Float) && !others.isNone()) {
    if (test.mayBe(Kind::Float) && !test.mayBe(others.kinds()))
      return isFloat(value);
    if (!test.mayBe(Kind::Float) && test.contains(others))
      return emitter_.CreateNot(isFloat(value));
  }
  return emitTypeTest(emitter_, value.word, known, test);
}

llvm::Value* EitherEmitter::headerAddress(ir::FieldId field, llvm::Value* object) {
  const int64_t words = 1 + int64_t{unit_.module[field].slot};
  return emitter_.address(object,
                          unit_.layouts.offsetOf(field) - (words * int64_t{abi::kWordSize}));
}

llvm::Value* EitherEmitter::loadHeader(ir::FieldId field, llvm::Value* object) {
  return withTag(emitter_.CreateLoad(emitter_.getInt64Ty(), headerAddress(field, object), "header"),
                 unit_.aliasTags.runtimeWord());
}

llvm::Value* EitherEmitter::isRaw(ir::FieldId field, llvm::Value* header) {
  return emitter_.CreateIsNotNull(emitter_.CreateAnd(header, unit_.layouts.rawBitOf(field)));
}

Either EitherEmitter::load(ir::FieldId field, llvm::Value* object) {
  llvm::Value* slot = emitter_.address(object, unit_.layouts.offsetOf(field));
  const auto loadAs = [&](llvm::Type* type) {
    return withTag(emitter_.CreateLoad(type, slot), unit_.aliasTags.of(field));
  };
  const auto loadOther = [&] {
    // Once LLVM knows that this is not the mark, a test for a float is the test of the header.
    llvm::Instruction* word = loadAs(emitter_.getInt64Ty());
    const llvm::APInt mark(64, kFloatMark.bits);
    word->setMetadata(llvm::LLVMContext::MD_range,
                      llvm::MDBuilder(emitter_.getContext()).createRange(mark + 1, mark));
    return fromOther(word);
  };
  return choose(
      isRaw(field, loadHeader(field, object)),
      [&] { return fromFloat(loadAs(emitter_.getDoubleTy())); }, loadOther);
}

void EitherEmitter::store(ir::FieldId field, llvm::Value* object, Either value,
                          const ir::Type& type) {
  llvm::Value* holdsFloat = test(value, type, Kind::Float);
  llvm::Value* header = loadHeader(field, object);
  llvm::BasicBlock* marked = emitter_.addBlock("marked");
  llvm::BasicBlock* flip = emitter_.addBlock("mark");
  emitter_.CreateCondBr(emitter_.CreateICmpEQ(isRaw(field, header), holdsFloat), marked, flip,
                        llvm::MDBuilder(emitter_.getContext()).createLikelyBranchWeights());
  emitter_.SetInsertPoint(flip);
  withTag(emitter_.CreateStore(emitter_.CreateXor(header, unit_.layouts.rawBitOf(field)),
                               headerAddress(field, object)),
          unit_.aliasTags.runtimeWord());
  emitter_.CreateBr(marked);
  emitter_.SetInsertPoint(marked);

  llvm::Value* slot = emitter_.address(object, unit_.layouts.offsetOf(field));
  const auto storeNumber = [&] {
    withTag(emitter_.CreateStore(value.number, slot), unit_.aliasTags.of(field));
    return value;
  };
  const auto storeOther = [&] {
    withTag(emitter_.CreateStore(value.word, slot), unit_.aliasTags.of(field));
    if (analysis::mayBeMovable(type - Kind::Float))
      emitter_.call(unit_.runtime.remember(), slot);
    return value;
  };
  choose(holdsFloat, storeNumber, storeOther);
}

llvm::Value* EitherEmitter::initialize(ir::FieldId field, Either value, llvm::Value*& header) {
  llvm::Value* holdsFloat = isFloat(value);
  header = emitter_.CreateOr(
      header, emitter_.CreateSelect(holdsFloat, emitter_.getInt64(unit_.layouts.rawBitOf(field)),
                                    emitter_.getInt64(0)));
  return emitter_.CreateSelect(holdsFloat, emitter_.toBits(value.number), value.word);
}

} // namespace ingot::backend
