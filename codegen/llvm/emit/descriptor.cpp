#include "codegen/llvm/emit/descriptor.h"

#include "codegen/llvm/emit/emitter.h"
#include "runtime/abi/program.h"

namespace ingot::backend {
namespace {

llvm::Constant* addArray(llvm::Module& output, llvm::Type* itemType,
                         llvm::ArrayRef<llvm::Constant*> items, const std::string& name) {
  auto* type = llvm::ArrayType::get(itemType, items.size());
  return addData(output, llvm::ConstantArray::get(type, items), name);
}

llvm::Constant* addCString(llvm::Module& output, std::string_view text, const std::string& name) {
  llvm::GlobalVariable* string =
      addData(output, llvm::ConstantDataArray::getString(output.getContext(), text), name);
  string->setAlignment(llvm::Align(1));
  string->setUnnamedAddr(llvm::GlobalValue::UnnamedAddr::Global);
  return string;
}

} // namespace

llvm::Function& emitMain(Unit& unit) {
  auto* type = llvm::FunctionType::get(llvm::Type::getVoidTy(unit.output.getContext()), false);
  llvm::Function* main = addFunction(unit.output, type, "program.main");
  unit.locations.enterOwnCode(*main);
  Emitter emitter(unit, *main);
  for (ir::FunctionId initializer : unit.module.initializers) {
    // LLVM's time is not linear in the size of a function, so the top level stays in pieces.
    emitter.callBody(initializer, {}, ir::Frame::Kept)->setIsNoInline();
  }
  emitter.CreateRetVoid();
  return *main;
}

void emitDescriptor(Unit& unit, llvm::Function& main, const StaticData::Summary& data) {
  llvm::Module& output = unit.output;
  llvm::Type* word = llvm::Type::getInt64Ty(output.getContext());
  llvm::Type* pointer = llvm::PointerType::getUnqual(output.getContext());

  std::vector<llvm::Constant*> shapeNames;
  llvm::StringMap<llvm::Constant*> strings;
  for (std::string_view name : unit.layouts.shapeNames()) {
    llvm::Constant*& string = strings[name];
    if (!string)
      string = addCString(output, name, "program.shape");
    shapeNames.push_back(string);
  }

  const ir::Messages& messages = unit.module.messages;
  std::array<llvm::Constant*, sizeof(abi::Program) / abi::kWordSize> fields = {
      &main,
      addArray(output, pointer, data.roots, "program.globals"),
      llvm::ConstantInt::get(word, data.roots.size()),
      data.block,
      llvm::ConstantInt::get(word, data.blockWords),
      addArray(output, word, data.symbols, "program.symbols"),
      llvm::ConstantInt::get(word, data.symbols.size()),
      addArray(output, pointer, shapeNames, "program.shapes"),
      llvm::ConstantInt::get(word, shapeNames.size()),
      addCString(output, messages.wrongArgumentCount, "program.wrong_argument_count"),
      addCString(output, messages.stackOverflow, "program.stack_overflow"),
      addCString(output, messages.outOfMemory, "program.out_of_memory"),
  };
  assert(fields.back() && "a field of abi::Program is missing");
  addData(output, llvm::ConstantStruct::getAnon(fields), "ingot_program")
      ->setLinkage(llvm::GlobalValue::ExternalLinkage);
  addData(output, llvm::ConstantDataArray::get(output.getContext(), unit.layouts.shapeArities()),
          "ingot_shape_arities")
      ->setLinkage(llvm::GlobalValue::ExternalLinkage);
  const std::vector<uint16_t> wordSlots = unit.layouts.shapeWordSlots();
  if (llvm::any_of(wordSlots, std::identity()))
    addData(output, llvm::ConstantDataArray::get(output.getContext(), wordSlots),
            "ingot_shape_word_slots")
        ->setLinkage(llvm::GlobalValue::ExternalLinkage);
}

void referToFrontend(Unit& unit, const std::string& symbol) {
  llvm::Module& output = unit.output;
  llvm::GlobalVariable* frontend =
      output.getOrInsertGlobal(symbol, llvm::Type::getInt8Ty(output.getContext()));
  auto isCalled = [&](ir::Primitive which) { return output.getFunction(ir::infoOf(which).symbol); };
  if (!isCalled(ir::Primitive::PrepareText) && !isCalled(ir::Primitive::PrepareDatum))
    frontend->setLinkage(llvm::GlobalValue::ExternalWeakLinkage);
  addData(output, frontend, "ingot_program_language")
      ->setLinkage(llvm::GlobalValue::ExternalLinkage);
}

} // namespace ingot::backend
