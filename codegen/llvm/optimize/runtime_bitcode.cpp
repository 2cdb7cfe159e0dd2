#include "codegen/llvm/optimize/runtime_bitcode.h"

#include "codegen/llvm/threads.h"
#include "runtime/abi/frame_maps.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/MemoryBuffer.h>

namespace ingot::backend {
namespace {

/// Reads only the table of contents. The linker reads the bodies that it needs.
llvm::Expected<std::unique_ptr<llvm::Module>> openLazily(const std::string& path,
                                                         llvm::LLVMContext& context) {
  auto buffer = llvm::MemoryBuffer::getFile(path);
  if (!buffer)
    return llvm::errorCodeToError(buffer.getError());
  return llvm::getOwningLazyBitcodeModule(std::move(*buffer), context);
}

void prepareForInlining(llvm::Function& function) {
  if (!function.hasFnAttribute(llvm::Attribute::NoInline))
    function.addFnAttr(llvm::Attribute::AlwaysInline);

  // Its calls will take the location of the primitive, and an error is found by return address.
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    if (call && !llvm::isa<llvm::IntrinsicInst>(call) && !call->isMustTailCall()) {
      call->setTailCallKind(llvm::CallInst::TCK_NoTail);
      call->setCannotMerge();
    }
  }
}

/// Inlined allocations then cost no saved registers. The runtime's own code cannot have that, since
/// no frame map says which of its registers are dead.
void keepRegistersAcrossAllocation(llvm::Module& module) {
  llvm::Function* slowPath = module.getFunction("ingot_allocate_slowly");
  if (!slowPath)
    return;
  slowPath->setName(abi::kAllocateKeepingRegisters);
  slowPath->setCallingConv(llvm::CallingConv::PreserveAll);
  for (llvm::User* call : slowPath->users())
    llvm::cast<llvm::CallInst>(call)->setCallingConv(llvm::CallingConv::PreserveAll);
}

/// The archive has every strong definition, but perhaps no copy of a C++ inline function.
void stopExporting(llvm::Module& module, const llvm::StringSet<>& linked) {
  for (llvm::StringRef name : linked.keys()) {
    auto* object = llvm::dyn_cast_or_null<llvm::GlobalObject>(module.getNamedValue(name));
    if (!object || object->isDeclarationForLinker() || object->hasLocalLinkage())
      continue;
    if (object->hasExternalLinkage()) {
      object->setLinkage(llvm::GlobalValue::AvailableExternallyLinkage);
    } else if (llvm::isa<llvm::Function>(object)) {
      object->setComdat(nullptr);
      object->setLinkage(llvm::GlobalValue::InternalLinkage);
    }
  }
}

} // namespace

llvm::Error linkRuntimeBitcode(llvm::Module& module, const std::string& path) {
  llvm::Expected<std::unique_ptr<llvm::Module>> runtime = openLazily(path, module.getContext());
  if (!runtime)
    return llvm::createFileError(path, runtime.takeError());
  if ((*runtime)->getTargetTriple().getArch() != module.getTargetTriple().getArch())
    return llvm::createFileError(path, llvm::createStringError("it is for another architecture"));
  (*runtime)->setTargetTriple(module.getTargetTriple());

  // Flags such as the PIC level are about the archive, not about this module.
  llvm::StripDebugInfo(**runtime);
  while (!(*runtime)->named_metadata_empty())
    (*runtime)->eraseNamedMetadata(&*(*runtime)->named_metadata_begin());

  if (llvm::Linker::linkModules(module, std::move(*runtime), llvm::Linker::LinkOnlyNeeded,
                                stopExporting))
    return llvm::createFileError(path, llvm::createStringError("it cannot be linked"));

  fitRuntimeToThreads(module);
  keepRegistersAcrossAllocation(module);
  for (llvm::Function& function : module) {
    // The runtime's code runs on whichever CPU the program is compiled for.
    for (const char* attribute : {"target-cpu", "target-features", "tune-cpu"})
      function.removeFnAttr(attribute);
    // Only compiled code has locations.
    if (!function.isDeclaration() && !function.getSubprogram())
      prepareForInlining(function);
  }
  // The executable is static, so nothing needs to be reached through a table.
  for (llvm::GlobalObject& object : module.global_objects()) {
    if (!object.getName().starts_with("llvm."))
      object.setDSOLocal(true);
  }
  return llvm::Error::success();
}

} // namespace ingot::backend
