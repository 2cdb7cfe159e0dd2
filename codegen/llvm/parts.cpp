#include "codegen/llvm/parts.h"

#include "codegen/llvm/effort.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/Constants.h>

namespace ingot::backend {
namespace {

/// In instructions, before the runtime is inlined.
constexpr size_t kPartSize = 8'000;
/// Each part has to read all the declarations.
constexpr size_t kMostParts = 64;
/// The owner of what stays in the module.
constexpr size_t kNoPart = SIZE_MAX;

/// How many times as quickly a level compiles as those that optimise.
size_t speedOf(unsigned level) {
  return level == 0 ? 5 : 1;
}

class Owners {
public:
  Owners(llvm::ArrayRef<Cluster> clusters, unsigned level) {
    size_t total = 0;
    for (const Cluster& cluster : clusters)
      total += sizeToMove(cluster);
    const size_t partSize = std::max(kPartSize * speedOf(level), total / kMostParts);

    size_t size = partSize;
    for (const Cluster& cluster : clusters) {
      const size_t added = sizeToMove(cluster);
      if (added == 0)
        continue;
      if (size >= partSize) {
        ++count_;
        size = 0;
      }
      size += added;
      for (const llvm::Function* function : cluster)
        parts_[function] = count_ - 1;
    }
  }

  size_t count() const { return count_; }
  size_t of(const llvm::Function& function) const { return parts_.lookup_or(&function, kNoPart); }

  bool isUsedElsewhere(const llvm::Function& function) const {
    return llvm::any_of(function.users(), [&](const llvm::User* user) {
      const auto* instruction = llvm::dyn_cast<llvm::Instruction>(user);
      return !instruction || of(*instruction->getFunction()) != of(function);
    });
  }

private:
  static size_t sizeToMove(const Cluster& cluster) {
    size_t size = 0;
    for (const llvm::Function* function : cluster) {
      if (isSetAside(*function))
        return 0;
      size += function->getInstructionCount();
    }
    return size;
  }

  size_t count_ = 0;
  llvm::DenseMap<const llvm::Function*, size_t> parts_;
};

void expose(llvm::GlobalValue& value) {
  if (!value.hasLocalLinkage())
    return;
  value.setLinkage(llvm::GlobalValue::ExternalLinkage);
  value.setVisibility(llvm::GlobalValue::HiddenVisibility);
}

bool isUsedByCode(const llvm::Value* value) {
  return llvm::any_of(value->users(), [](const llvm::User* user) {
    return llvm::isa<llvm::Instruction>(user) ||
           (llvm::isa<llvm::ConstantExpr>(user) && isUsedByCode(user));
  });
}

/// Of the data, the bitcode has only declarations of what the code names.
void writeCode(llvm::Module& module, llvm::raw_ostream& stream) {
  std::vector<llvm::GlobalVariable*> withheld;
  std::vector<std::pair<llvm::GlobalVariable*, llvm::Constant*>> contents;
  for (llvm::GlobalVariable& variable : llvm::make_early_inc_range(module.globals())) {
    if (!isUsedByCode(&variable)) {
      withheld.push_back(&variable);
      variable.removeFromParent();
    } else if (variable.hasInitializer()) {
      expose(variable);
      contents.emplace_back(&variable, variable.getInitializer());
      variable.setInitializer(nullptr);
    }
  }
  llvm::WriteBitcodeToFile(module, stream);
  for (llvm::GlobalVariable* variable : withheld)
    module.insertGlobalVariable(variable);
  for (auto [variable, initializer] : contents)
    variable->setInitializer(initializer);
}

} // namespace

bool isWorthCutting(const llvm::Module& module, unsigned level) {
  const size_t size = module.getInstructionCount() + module.global_size();
  return size > kLargestOptimizedUnit * speedOf(level);
}

Parts::Parts(llvm::Module& module, llvm::ArrayRef<Cluster> clusters, unsigned level) {
  const Owners owners(clusters, level);
  count_ = owners.count();
  for (llvm::Function& function : module) {
    owners_.push_back(owners.of(function));
    if (owners.isUsedElsewhere(function))
      expose(function);
  }
  if (count_ > 0) {
    llvm::raw_svector_ostream stream(bitcode_);
    writeCode(module, stream);
  }
  for (llvm::Function& function : module) {
    if (owners.of(function) != kNoPart)
      function.deleteBody();
  }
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
  return module;
}

} // namespace ingot::backend
