#include "codegen/llvm/parts.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>

namespace ingot::backend {
namespace {

/// In instructions, before the runtime is inlined. LLVM cannot optimise across a cut, so a program
/// is only cut if it would take seconds to compile.
constexpr size_t kLargestWholeModule = 24'000;
constexpr size_t kPartSize = 8'000;
constexpr size_t kSpeedOfLevelZero = 5;
/// Each part has to read all the declarations.
constexpr size_t kMostParts = 64;

using Owners = llvm::DenseMap<const llvm::Function*, size_t>;

Owners shareOut(llvm::ArrayRef<Cluster> clusters, size_t totalSize, size_t count) {
  Owners owners;
  size_t sizeSoFar = 0;
  for (const Cluster& cluster : clusters) {
    size_t part = sizeSoFar * count / totalSize;
    for (const llvm::Function* function : cluster) {
      owners[function] = part;
      sizeSoFar += function->getInstructionCount();
    }
  }
  return owners;
}

bool isUsedElsewhere(const llvm::Function& function, const Owners& owners) {
  return llvm::any_of(function.users(), [&](const llvm::User* user) {
    const auto* instruction = llvm::dyn_cast<llvm::Instruction>(user);
    return !instruction || owners.lookup(instruction->getFunction()) != owners.lookup(&function);
  });
}

void expose(llvm::GlobalValue& value) {
  if (!value.hasLocalLinkage())
    return;
  value.setLinkage(llvm::GlobalValue::ExternalLinkage);
  value.setVisibility(llvm::GlobalValue::HiddenVisibility);
}

void dropData(llvm::Module& module) {
  for (llvm::GlobalVariable& variable : llvm::make_early_inc_range(module.globals())) {
    if (variable.hasAppendingLinkage())
      variable.eraseFromParent();
    else
      variable.setInitializer(nullptr);
  }
}

} // namespace

size_t partCountFor(const llvm::Module& module, unsigned level) {
  size_t size = module.getInstructionCount() / (level == 0 ? kSpeedOfLevelZero : 1);
  return size <= kLargestWholeModule ? 1 : std::min(size / kPartSize, kMostParts);
}

Parts::Parts(llvm::Module& module, llvm::ArrayRef<Cluster> clusters, size_t count) {
  const Owners owners = shareOut(clusters, module.getInstructionCount(), count);
  for (llvm::Function& function : module) {
    owners_.push_back(owners.lookup(&function));
    if (isUsedElsewhere(function, owners))
      expose(function);
  }
  for (llvm::GlobalVariable& variable : module.globals())
    expose(variable);

  llvm::raw_svector_ostream stream(bitcode_);
  llvm::WriteBitcodeToFile(module, stream);
}

llvm::Expected<std::unique_ptr<llvm::Module>> Parts::load(size_t part,
                                                          llvm::LLVMContext& context) const {
  auto module = llvm::getLazyBitcodeModule({bitcode_, "program"}, context);
  if (!module)
    return module;
  for (auto [function, owner] : llvm::zip_equal(**module, owners_)) {
    if (owner != part)
      function.deleteBody();
  }
  if (llvm::Error error = (*module)->materializeAll())
    return error;
  if (part > 0)
    dropData(**module);
  return module;
}

} // namespace ingot::backend
