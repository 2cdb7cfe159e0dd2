#include "codegen/llvm/emit/bodies.h"

#include "codegen/analysis/hidden_control.h"
#include "codegen/analysis/queries.h"
#include "codegen/llvm/emit/either.h"
#include "codegen/llvm/emit/emitter.h"
#include "codegen/llvm/emit/foreign_calls.h"
#include "codegen/llvm/emit/names.h"
#include "codegen/llvm/emit/type_tests.h"
#include "codegen/llvm/emit/variables.h"
#include "codegen/llvm/threads.h"
#include "frontend/ir/primitive.h"
#include "runtime/abi/program.h"

#include <llvm/IR/InlineAsm.h>

namespace ingot::backend {
namespace {

using ir::Instruction;
using ir::Op;

/// In bytes.
constexpr size_t kMaxSharedAllocation = 128;

/// A word that is known to be a fixnum is converted as one.
ir::Representation rawFormOf(const Instruction& value) {
  const bool isSmallWord =
      value.representation == ir::Representation::Word && value.type.is(Kind::Fixnum);
  return isSmallWord ? ir::Representation::Int : value.representation;
}

bool isEither(const Instruction& value) {
  return value.representation == ir::Representation::Either;
}

class BodyEmitter {
public:
  BodyEmitter(Unit& unit, ir::FunctionId function)
      : unit_(unit), module_(unit.module), function_(function),
        body_(unit.prototypes.bodyOf(function)), emitter_(unit, *body_.function),
        eithers_(emitter_), variables_(emitter_, function),
        isInPrologue_(variables_.endOfPrologue()) {
    unit.locations.enterBody(*body_.function, function);
  }

  void emit() {
    const std::vector<ir::BlockId>& blocks = module_[function_].blocks;
    blocks_[blocks.front().index] = emitter_.GetInsertBlock();
    receiveParameters();
    for (ir::BlockId block : llvm::drop_begin(blocks))
      declareBlock(block);
    // In reverse postorder a value is defined before any use of it.
    for (ir::BlockId block : blocks)
      emitBlock(block);
  }

private:
  void define(ir::ValueId id, llvm::Value* value) {
    values_[id.index] = value;
    if (!llvm::isa<llvm::Constant>(value) && !value->hasName())
      value->setName(localName(module_[id].name));
  }

  llvm::Value* operand(const Instruction& instruction, size_t index) {
    ir::ValueId id = instruction.operands[index];
    return module_[id].op == Op::Constant ? unit_.data.constant(id) : values_.at(id.index);
  }

  Either eitherOperand(const Instruction& instruction, size_t index) {
    return {numbers_.at(instruction.operands[index].index), operand(instruction, index)};
  }

  llvm::SmallVector<llvm::Value*> operands(const Instruction& instruction) {
    llvm::SmallVector<llvm::Value*> values;
    for (size_t i = 0; i < instruction.operands.size(); ++i)
      values.push_back(operand(instruction, i));
    return values;
  }

  void receiveParameters() {
    for (auto [parameter, place] : llvm::zip_equal(module_.parametersOf(function_), body_.places)) {
      llvm::Value* value = place.isInBuffer ? emitter_.loadBuffered(emitter_.getInt64(place.index))
                                            : body_.function->getArg(place.index);
      define(parameter, emitter_.fromBits(value, typeOf(module_[parameter])));
    }
  }

  void declareBlock(ir::BlockId id) {
    auto* block = llvm::BasicBlock::Create(emitter_.getContext(), localName(module_[id].name),
                                           body_.function);
    blocks_[id.index] = block;
    emitter_.SetInsertPoint(block);
    for (ir::ValueId parameter : module_[id].parameters) {
      define(parameter, emitter_.CreatePHI(typeOf(module_[parameter]), 2));
      if (isEither(module_[parameter]))
        numbers_[parameter.index] = emitter_.CreatePHI(emitter_.getDoubleTy(), 2);
    }
  }

  void emitBlock(ir::BlockId block) {
    emitter_.SetInsertPoint(blocks_.at(block.index));
    llvm::ArrayRef<ir::ValueId> instructions = module_[block].instructions;
    for (auto [position, id] : llvm::enumerate(instructions)) {
      const Instruction& instruction = module_[id];
      // A debugger stops wherever a line's code starts, so mere bookkeeping belongs to no line.
      emitter_.setSite(isInPrologue_ || instruction.op == Op::Jump ? ir::SiteId()
                                                                   : instruction.site);
      isInPrologue_ &= id != variables_.endOfPrologue();
      if (instruction.op == Op::Make && !places_.contains(id.index))
        allocateTogether(instructions.drop_front(position));
      if (isEither(instruction)) {
        const Either either = emitEither(instruction);
        numbers_[id.index] = either.number;
        define(id, either.word);
        continue;
      }
      llvm::Value* value = instruction.op == Op::Make ? emitMake(id) : emitInstruction(instruction);
      if (instruction.isCall() && instruction.frame == ir::Frame::Replaced) {
        // LLVM wants the return at once, even if the callee is known never to come back.
        emitter_.CreateRet(value);
        return;
      }
      define(id, value->getType()->isVoidTy() ? emitter_.word(abi::kUnspecified) : value);
    }
  }

  llvm::Type* typeOf(const Instruction& value) { return emitter_.typeOf(value.representation); }

  Either emitEither(const Instruction& instruction) {
    const Instruction& source = module_[instruction.operands[0]];
    if (instruction.op == Op::Load)
      return eithers_.load(instruction.field(), operand(instruction, 0));
    if (instruction.op == Op::Unbox && source.representation == ir::Representation::Float)
      return eithers_.fromFloat(operand(instruction, 0));
    if (instruction.op == Op::Unbox)
      return eithers_.fromTagged(operand(instruction, 0), source.type);
    if (instruction.op == Op::Check)
      emitCheck(instruction);
    return eitherOperand(instruction, 0);
  }

  llvm::Value* taggedOperand(const Instruction& instruction) {
    const Instruction& source = module_[instruction.operands[0]];
    return isEither(source) ? eithers_.toTagged(eitherOperand(instruction, 0), source.type)
                            : emitter_.box(operand(instruction, 0), rawFormOf(source));
  }

  llvm::Value* emitInstruction(const Instruction& instruction) {
    switch (instruction.op) {
    case Op::Load:
      return emitLoad(instruction);
    case Op::Store:
      return emitStore(instruction);
    case Op::GetGlobal:
      return load(instruction, unit_.data.global(instruction.global()),
                  unit_.aliasTags.of(instruction.global()));
    case Op::SetGlobal:
      return storeLast(instruction, unit_.data.global(instruction.global()),
                       unit_.aliasTags.of(instruction.global()));
    case Op::GetMember:
      return emitMemberAccess(instruction, unit_.runtime.getMember());
    case Op::SetMember:
      return emitMemberAccess(instruction, unit_.runtime.setMember());
    case Op::Is:
      return emitTest(instruction);
    case Op::Check:
      return emitCheck(instruction);
    case Op::Narrow:
    case Op::Exclude:
      return operand(instruction, 0);
    case Op::Box:
      return taggedOperand(instruction);
    case Op::Unbox:
      if (isEither(module_[instruction.operands[0]]))
        return eitherOperand(instruction, 0).number;
      return emitter_.unbox(operand(instruction, 0), rawFormOf(instruction));
    case Op::Call:
      return emitCall(instruction);
    case Op::CallDirect:
      return emitter_.callBody(instruction.function(), operands(instruction), instruction.frame);
    case Op::Primitive:
      if (llvm::Value* comparison = emitKeyComparison(instruction))
        return comparison;
      if (isForeignCall(instruction))
        return emitForeignCall(emitter_, signatureOf(module_, instruction),
                               llvm::ArrayRef(operands(instruction)).drop_front());
      if (isAddressOfFunction(instruction))
        return emitAddressInC(emitter_, cNameOf(module_, instruction));
      return emitter_.call(unit_.runtime.primitive(instruction.primitive()), operands(instruction));
    case Op::Declare:
      return variables_.declare(instruction, operand(instruction, 0));
    case Op::Jump:
      return emitJump(instruction);
    case Op::Branch:
      return emitter_.CreateCondBr(operand(instruction, 0),
                                   blocks_.at(instruction.targets[0].index),
                                   blocks_.at(instruction.targets[1].index));
    case Op::Return:
      return emitter_.CreateRet(operand(instruction, 0));
    case Op::Unreachable:
      return emitter_.CreateUnreachable();
    case Op::Make:
    case Op::Constant:
    case Op::Parameter:
    case Op::Closure:
    case Op::CallKnown:
      break;
    }
    llvm::report_fatal_error("an operation that the passes should have removed");
  }

  /// Allocates at once for a `make`, and for those that follow it with no chance of a collection in
  /// between.
  void allocateTogether(llvm::ArrayRef<ir::ValueId> instructions) {
    llvm::SmallVector<std::pair<ir::ValueId, size_t>> offsets;
    size_t total = 0;
    for (ir::ValueId id : instructions) {
      const Instruction& instruction = module_[id];
      if (instruction.op == Op::Make && total < kMaxSharedAllocation) {
        offsets.emplace_back(id, total);
        total += unit_.layouts.sizeOf(instruction.layout());
      } else if (analysis::mayCollect(module_, instruction)) {
        break;
      }
    }
    // An object that is too large to share has a place of its own in the heap.
    if (total > 2 * kMaxSharedAllocation && offsets.size() > 1)
      total = offsets.pop_back_val().second;

    llvm::Value* start = emitter_.call(unit_.runtime.allocate(), emitter_.getInt64(total));
    for (auto [id, offset] : offsets)
      places_[id.index] = offset == 0 ? start : neighbourAt(start, offset);
  }

  /// LLVM must not know where the address comes from. It could keep only `start` across a
  /// collection, which would not hold the neighbour.
  llvm::Value* neighbourAt(llvm::Value* start, size_t offset) {
    auto* type = llvm::FunctionType::get(start->getType(), start->getType(), false);
    llvm::CallInst* hidden =
        emitter_.CreateCall(llvm::InlineAsm::get(type, "", "=r,0", /*hasSideEffects=*/true),
                            emitter_.CreatePtrAdd(start, emitter_.getInt64(offset)));
    hidden->setOnlyAccessesInaccessibleMemory();
    return hidden;
  }

  llvm::Value* emitMake(ir::ValueId id) {
    const Instruction& make = module_[id];
    const ir::Layout& layout = module_[make.layout()];
    llvm::SmallVector<llvm::Value*> words(unit_.layouts.slotCount(make.layout()),
                                          emitter_.word(abi::kAbsent));
    if (layout.function)
      words.front() = unit_.prototypes.entryOf(layout.function);
    llvm::Value* header = layout.kind == Kind::Pair
                              ? nullptr
                              : emitter_.getInt64(unit_.layouts.headerOf(make.layout()).bits);
    for (auto [index, field] : llvm::enumerate(layout.fields)) {
      words[module_[field].slot] =
          isEither(module_[make.operands[index]])
              ? eithers_.initialize(field, eitherOperand(make, index), header)
              : operand(make, index);
    }
    if (header)
      words.insert(words.begin(), header);

    llvm::Value* object = places_.at(id.index);
    object->setName(nameOf(layout.kind));
    for (auto [index, word] : llvm::enumerate(words))
      emitter_.CreateStore(word, emitter_.CreateConstGEP1_64(emitter_.getInt64Ty(), object, index));
    llvm::Value* tag = emitter_.getInt64(static_cast<uint64_t>(abi::tagOf(layout.kind)));
    return emitter_.CreatePtrToInt(emitter_.CreatePtrAdd(object, tag), emitter_.getInt64Ty());
  }

  llvm::Value* fieldAddress(const Instruction& access) {
    return emitter_.address(operand(access, 0), unit_.layouts.offsetOf(access.field()));
  }

  llvm::Value* load(const Instruction& read, llvm::Value* address, llvm::MDNode* aliasTag) {
    llvm::Instruction* access = withTag(emitter_.CreateLoad(typeOf(read), address), aliasTag);
    if (unit_.control.hasThreads())
      allowForRaces(*access);
    return access;
  }

  /// Stores an instruction's last operand.
  llvm::Value* storeLast(const Instruction& write, llvm::Value* address, llvm::MDNode* aliasTag) {
    llvm::Value* stored = operand(write, write.operands.size() - 1);
    llvm::Instruction* access = withTag(emitter_.CreateStore(stored, address), aliasTag);
    if (unit_.control.hasThreads())
      allowForRaces(*access, analysis::mayBeInHeap(module_[write.operands.back()]));
    return access;
  }

  llvm::Value* emitLoad(const Instruction& read) {
    llvm::Value* value = load(read, fieldAddress(read), unit_.aliasTags.of(read.field()));
    value->setName(localName(read.name.empty() ? module_[read.field()].name : read.name.text()));
    return value;
  }

  llvm::Value* emitStore(const Instruction& store) {
    if (const Instruction& stored = module_[store.operands[1]]; isEither(stored)) {
      eithers_.store(store.field(), operand(store, 0), eitherOperand(store, 1), stored.type);
      return emitter_.word(abi::kUnspecified);
    }
    llvm::Value* slot = fieldAddress(store);
    llvm::Value* result = storeLast(store, slot, unit_.aliasTags.of(store.field()));
    if (analysis::mayBeMovable(module_[store.operands[1]]))
      emitter_.call(unit_.runtime.remember(), slot);
    return result;
  }

  llvm::Value* emitMemberAccess(const Instruction& access, llvm::Function* accessor) {
    auto* type =
        llvm::ArrayType::get(emitter_.getInt64Ty(), sizeof(abi::MemberCache) / abi::kWordSize);
    const std::string& member = module_.asConstant(access.operands[1])->bytes;
    llvm::GlobalVariable* cache =
        addData(unit_.output, llvm::Constant::getNullValue(type), symbolName("cache", member));
    cache->setConstant(false);

    llvm::SmallVector<llvm::Value*> arguments = operands(access);
    arguments.push_back(cache);
    return emitter_.call(accessor, arguments);
  }

  /// Null unless it compares a value with one of the `SymbolKeys`.
  llvm::Value* emitKeyComparison(const Instruction& comparison) {
    for (size_t side = 0; side < 2 && comparison.is(ir::Primitive::Same); ++side) {
      if (unit_.data.keys().contains(comparison.operands[side]))
        return unit_.data.keys().compare(emitter_, operands(comparison)[1 - side],
                                         comparison.operands[side]);
    }
    return nullptr;
  }

  llvm::Value* emitTest(const Instruction& test) {
    const Instruction& tested = module_[test.operands[0]];
    if (isEither(tested))
      return eithers_.test(eitherOperand(test, 0), tested.type, module_[test.test()]);
    return emitTypeTest(emitter_, operand(test, 0), tested.type, module_[test.test()]);
  }

  llvm::Value* emitCheck(const Instruction& check) {
    emitter_.require(emitTest(check), [&] {
      emitter_.call(unit_.runtime.primitive(ir::Primitive::Fail),
                    {operand(check, 1), taggedOperand(check), emitter_.word(abi::kAbsent)});
    });
    return operand(check, 0);
  }

  llvm::Value* emitCall(const Instruction& call) {
    llvm::SmallVector<llvm::Value*> values = operands(call);
    llvm::Value* callee = values.front();
    llvm::ArrayRef<llvm::Value*> arguments = llvm::ArrayRef(values).drop_front();
    llvm::ArrayRef<llvm::Value*> inRegisters = arguments.take_front(abi::kRegisterArguments);
    emitter_.storeBuffered(arguments.drop_front(inRegisters.size()));

    llvm::FunctionType* type = codeType(emitter_.getContext());
    llvm::SmallVector<llvm::Value*> passed = {callee, emitter_.getInt64(arguments.size())};
    llvm::append_range(passed, inRegisters);
    passed.resize(type->getNumParams(), llvm::PoisonValue::get(emitter_.getInt64Ty()));

    constexpr int64_t kCodeOffset =
        offsetof(abi::Closure, code) - static_cast<size_t>(abi::Closure::kTag);
    llvm::Value* code =
        emitter_.CreateLoad(emitter_.getPtrTy(), emitter_.address(callee, kCodeOffset), "code");
    return emitter_.call({type, code}, passed, call.frame);
  }

  llvm::Value* emitJump(const Instruction& jump) {
    ir::BlockId target = jump.targets[0];
    for (auto [index, parameter] : llvm::enumerate(module_[target].parameters)) {
      auto* phi = llvm::cast<llvm::PHINode>(values_.at(parameter.index));
      phi->addIncoming(operand(jump, index), emitter_.GetInsertBlock());
      if (isEither(module_[parameter])) {
        llvm::cast<llvm::PHINode>(numbers_.at(parameter.index))
            ->addIncoming(eitherOperand(jump, index).number, emitter_.GetInsertBlock());
      }
    }
    return emitter_.CreateBr(blocks_.at(target.index));
  }

  Unit& unit_;
  const ir::Module& module_;
  ir::FunctionId function_;
  const Body& body_;
  Emitter emitter_;
  EitherEmitter eithers_;
  Variables variables_;
  bool isInPrologue_;
  /// By the index of the ID.
  llvm::DenseMap<uint32_t, llvm::Value*> values_;
  /// The double of each `either`, whose word is among those.
  llvm::DenseMap<uint32_t, llvm::Value*> numbers_;
  llvm::DenseMap<uint32_t, llvm::BasicBlock*> blocks_;
  /// The memory for each `make`.
  llvm::DenseMap<uint32_t, llvm::Value*> places_;
};

} // namespace

void emitBody(Unit& unit, ir::FunctionId function) {
  BodyEmitter(unit, function).emit();
}

} // namespace ingot::backend
