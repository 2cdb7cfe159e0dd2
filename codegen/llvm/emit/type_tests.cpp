// A test has two stages. The word alone decides for immediates, and for each tag whose possible
// values all pass or all fail. The header decides for the rest. So `is pair` is one comparison with
// the empty list if the value is known to be a list, and `is instance` reads no header if the only
// other possibility is nil.

#include "codegen/llvm/emit/type_tests.h"

#include <algorithm>
#include <bit>

namespace ingot::backend {
namespace {

using abi::Header;
using abi::Tag;

constexpr KindSet kImmediates = kSingletons | Kind::Char;
/// Every object of these kinds has a shape. In others the same bits are part of a length.
constexpr KindSet kShaped = kCallables | KindSet{Kind::Cell, Kind::Record, Kind::Instance};

constexpr unsigned bitOf(Tag tag) {
  return 1U << static_cast<unsigned>(tag);
}

constexpr KindSet kindsWith(Tag tag) {
  KindSet kinds = tag == abi::BoxedFloat::kTag ? KindSet(Kind::Float) : KindSet();
  for (Kind kind : kAllKinds) {
    if (abi::tagOf(kind) == tag)
      kinds = kinds | kind;
  }
  return kinds;
}

/// A set of values that their words tell apart from all others.
struct Words {
  KindSet immediates;
  /// One bit for each tag other than Immediate.
  unsigned tags = 0;

  static Words of(KindSet kinds) {
    Words words{.immediates = kinds & kImmediates};
    for (Kind kind : kAllKinds) {
      if ((kinds - kImmediates).contains(kind))
        words.tags |= bitOf(abi::tagOf(kind));
    }
    if (kinds.contains(Kind::Float))
      words.tags |= bitOf(abi::BoxedFloat::kTag);
    return words;
  }

  bool isEmpty() const { return immediates.isEmpty() && tags == 0; }
  unsigned allTags() const { return tags | (immediates.isEmpty() ? 0 : bitOf(Tag::Immediate)); }
  /// Roughly, in instructions: a tag must be masked before it is compared.
  int cost() const { return immediates.size() + (2 * std::popcount(tags)); }
  Words operator-(Words other) const { return {immediates - other.immediates, tags & ~other.tags}; }
};

class TypeTest {
public:
  TypeTest(Emitter& emitter, llvm::Value* value, const ir::Type& known, const ir::Type& test)
      : emitter_(emitter), value_(value) {
    for (Kind kind : kAllKinds) {
      if (known.mayBe(kind))
        classify(kind, known, test);
    }
    if (std::ranges::count(passingOrigins_, Kind::Record, &ir::Origin::kind) > 1)
      manyRecords_ = manyRecordsIn(test);
  }

  llvm::Value* emit() {
    Words mayPass = Words::of(mayPass_);
    Words mayFail = Words::of(mayFail_);
    Words passing = mayPass - mayFail;
    llvm::Value* wordPasses = separate(passing, mayFail);
    unsigned undecidedTags = mayPass.tags & mayFail.tags;
    if (undecidedTags == 0)
      return wordPasses;

    llvm::BasicBlock* done = emitter_.addBlock("tested");
    auto* result = llvm::PHINode::Create(emitter_.getInt1Ty(), 2, "", done);
    if (!passing.isEmpty()) {
      llvm::BasicBlock* next = emitter_.addBlock("test.tag");
      result->addIncoming(emitter_.getTrue(), emitter_.GetInsertBlock());
      emitter_.CreateCondBr(wordPasses, done, next, weightsOfWordTest());
      emitter_.SetInsertPoint(next);
    }

    Words remaining = mayFail;
    for (Tag tag : {Tag::Object, Tag::Callable}) {
      if ((undecidedTags & bitOf(tag)) == 0)
        continue;
      undecidedTags &= ~bitOf(tag);
      Words tagged{.tags = bitOf(tag)};
      remaining = remaining - tagged;
      llvm::BasicBlock* next = undecidedTags == 0 ? done : emitter_.addBlock("test.tag");
      if (!remaining.isEmpty()) {
        llvm::BasicBlock* header = emitter_.addBlock("test.header");
        emitter_.CreateCondBr(separate(tagged, remaining), header, next);
        if (next == done)
          result->addIncoming(emitter_.getFalse(), emitter_.GetInsertBlock());
        emitter_.SetInsertPoint(header);
      }
      result->addIncoming(testHeader(tag), emitter_.GetInsertBlock());
      emitter_.CreateBr(done);
      emitter_.SetInsertPoint(next);
    }
    return result;
  }

private:
  /// Notes whether values of this kind can pass, can fail, or both, and then which origins pass.
  void classify(Kind kind, const ir::Type& known, const ir::Type& test) {
    ir::Type possible = known & ir::Type(kind);
    if (test.wholeKinds().contains(kind) || test.contains(possible)) {
      mayPass_ = mayPass_ | kind;
      return;
    }
    mayFail_ = mayFail_ | kind;
    for (ir::Origin origin : test.origins()) {
      if (origin.kind == kind && possible.contains(origin)) {
        mayPass_ = mayPass_ | kind;
        passingOrigins_.push_back(origin);
      }
    }
  }

  /// Nearly all floats are self-tagged.
  llvm::MDNode* weightsOfWordTest() const {
    if (mayPass_ != Kind::Float)
      return nullptr;
    return llvm::MDBuilder(emitter_.getContext()).createLikelyBranchWeights();
  }

  /// Null stands for false.
  llvm::Value* either(llvm::Value* left, llvm::Value* right) {
    return left ? emitter_.CreateOr(left, right) : right;
  }

  llvm::Value* equals(llvm::Value* bits, uint64_t expected) {
    return emitter_.CreateICmpEQ(bits, llvm::ConstantInt::get(bits->getType(), expected));
  }

  /// Whether a small number has its bit in the set.
  llvm::Value* isAmong(llvm::Value* number, uint64_t set) {
    if (std::has_single_bit(set))
      return equals(number, std::countr_zero(set));
    llvm::Value* shifted = emitter_.CreateLShr(emitter_.getInt64(set), emitter_.toBits(number));
    return emitter_.CreateTrunc(shifted, emitter_.getInt1Ty());
  }

  /// True for `yes` and false for `no`. It may be either for any other word.
  llvm::Value* separate(Words yes, Words no) {
    if (yes.isEmpty() || no.isEmpty())
      return emitter_.getInt1(!yes.isEmpty());
    if (no.cost() < yes.cost())
      return emitter_.CreateNot(separate(no, yes));
    if (no.immediates.isEmpty() && yes.cost() > 1)
      return separateTags(yes.allTags(), no.tags);

    llvm::Value* result = yes.tags == 0 ? nullptr : separateTags(yes.tags, no.allTags());
    for (Kind kind : kAllKinds) {
      if (!yes.immediates.contains(kind))
        continue;
      llvm::Value* bits =
          kind == Kind::Char ? emitter_.CreateTrunc(value_, emitter_.getInt8Ty()) : value_;
      result = either(result, equals(bits, abi::Value::immediate(kind).bits));
    }
    return result;
  }

  llvm::Value* separateTags(unsigned yes, unsigned no) {
    // The tags in which each of the three bits is set. Often one of them is enough.
    constexpr std::array<unsigned, abi::kTagBits> kTagsWithBit = {0b10101010, 0b11001100,
                                                                  0b11110000};
    for (auto [bit, set] : llvm::enumerate(kTagsWithBit)) {
      uint64_t mask = uint64_t{1} << bit;
      if ((yes & ~set) == 0 && (no & set) == 0)
        return emitter_.CreateIsNotNull(emitter_.CreateAnd(value_, mask));
      if ((yes & set) == 0 && (no & ~set) == 0)
        return emitter_.CreateIsNull(emitter_.CreateAnd(value_, mask));
    }
    return isAmong(emitter_.CreateAnd(value_, abi::kTagMask, "tag"), yes);
  }

  llvm::Value* hasKind(llvm::Value* header, KindSet yes, KindSet no) {
    llvm::Value* kind = emitter_.CreateTrunc(emitter_.CreateLShr(header, Header::kKindShift),
                                             emitter_.getInt8Ty(), "kind");
    if (no.size() < yes.size())
      return emitter_.CreateNot(isAmong(kind, no.bits()));
    return isAmong(kind, yes.bits());
  }

  llvm::Value* testHeader(Tag tag) {
    llvm::LoadInst* header = emitter_.CreateLoad(
        emitter_.getInt64Ty(), emitter_.address(value_, -static_cast<int64_t>(tag)), "header");
    header->setMetadata(llvm::LLVMContext::MD_tbaa, emitter_.unit().aliasTags.runtimeWord());

    KindSet passing = (mayPass_ - mayFail_) & kindsWith(tag);
    KindSet failing = mayFail_ & kindsWith(tag);
    llvm::Value* result = passing.isEmpty() ? nullptr : hasKind(header, passing, failing);
    for (ir::Origin origin : passingOrigins_) {
      if (abi::tagOf(origin.kind) == tag && (origin.kind != Kind::Record || manyRecords_.empty()))
        result = either(result, hasOrigin(header, origin, failing));
    }
    if (tag == abi::tagOf(Kind::Record) && !manyRecords_.empty())
      result = either(result, isAmongManyRecords(header, failing));
    return result;
  }

  llvm::Value* isAmongManyRecords(llvm::Value* header, KindSet failing) {
    Layouts& layouts = emitter_.unit().layouts;
    llvm::Value* shape = emitter_.CreateLShr(header, Header::kShapeShift, "shape");
    llvm::Value* result = nullptr;
    for (auto layout = manyRecords_.begin(); layout != manyRecords_.end();) {
      const abi::ShapeId first = layouts.shapeOf(*layout);
      uint64_t count = 0;
      for (; layout != manyRecords_.end() && layouts.shapeOf(*layout) == first + count; ++layout)
        ++count;
      llvm::Value* distance = emitter_.CreateSub(shape, emitter_.getInt64(first));
      result = either(result, emitter_.CreateICmpULT(distance, emitter_.getInt64(count)));
    }
    if (kShaped.contains(failing))
      return result;
    return emitter_.CreateAnd(hasKind(header, Kind::Record, failing - Kind::Record), result);
  }

  llvm::Value* hasOrigin(llvm::Value* header, ir::Origin origin, KindSet failing) {
    Unit& unit = emitter_.unit();
    if (origin.kind == Kind::Class)
      return emitter_.CreateICmpEQ(value_, unit.data.klass({origin.index}));
    // A tuple's header holds its length. A whole header also cannot be mistaken for that of a very
    // long string, as a shape alone could.
    if (origin.kind == Kind::Tuple || !kShaped.contains(failing)) {
      const ir::LayoutId layout = {origin.index};
      if (const uint64_t changing = unit.layouts.changingBitsOf(layout))
        header = emitter_.CreateAnd(header, ~changing);
      return equals(header, unit.layouts.headerOf(layout).bits);
    }

    abi::ShapeId shape = kCallables.contains(origin.kind)
                             ? unit.layouts.shapeOf(ir::FunctionId{origin.index})
                             : unit.layouts.shapeOf(ir::LayoutId{origin.index});
    return equals(emitter_.CreateLShr(header, Header::kShapeShift, "shape"), shape);
  }

  Emitter& emitter_;
  llvm::Value* value_;
  /// A kind is in both if its origin decides.
  KindSet mayPass_;
  KindSet mayFail_;
  std::vector<ir::Origin> passingOrigins_;
  /// If any, they are tested in place of the records among those.
  std::vector<ir::LayoutId> manyRecords_;
};

} // namespace

llvm::Value* emitTypeTest(Emitter& emitter, llvm::Value* value, const ir::Type& known,
                          const ir::Type& test) {
  return TypeTest(emitter, value, known, test).emit();
}

} // namespace ingot::backend
