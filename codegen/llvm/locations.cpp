#include "codegen/llvm/locations.h"

#include <llvm/IR/Module.h>

namespace ingot::backend {
namespace {

/// LLVM keeps this much of a column. The rest goes in the discriminator of the location's scope.
constexpr unsigned kColumnBits = 16;

} // namespace

Locations::Locations(const ir::Module& module, const Sources& sources, llvm::Module& output)
    : module_(module), sources_(sources), builder_(output),
      noFile_(builder_.createFile("<ingot>", "")) {
  builder_.createCompileUnit(llvm::DISourceLanguageName(llvm::dwarf::DW_LANG_C), noFile_, "ingot",
                             /*isOptimized=*/false, /*Flags=*/"", /*RV=*/0, /*SplitName=*/"",
                             llvm::DICompileUnit::NoDebug);
  output.addModuleFlag(llvm::Module::Warning, "Debug Info Version", llvm::DEBUG_METADATA_VERSION);
}

llvm::DIFile* Locations::fileOf(FileId file) {
  return file ? builder_.createFile(sources_[file].path, "") : noFile_;
}

llvm::DISubprogram* Locations::addSubprogram(llvm::StringRef name, Span span) {
  llvm::DIFile* file = fileOf(span.file);
  uint32_t line = span.file ? sources_.position(span).line : 0;
  llvm::DISubroutineType* type = builder_.createSubroutineType(builder_.getOrCreateTypeArray({}));
  return builder_.createFunction(file, name, /*LinkageName=*/"", file, line, type, line,
                                 llvm::DINode::FlagZero, llvm::DISubprogram::SPFlagDefinition);
}

llvm::DISubprogram* Locations::subprogramOf(ir::FunctionId function) {
  llvm::DISubprogram*& subprogram = subprograms_[function];
  if (!subprogram)
    subprogram = addSubprogram(module_[function].name, module_[function].span);
  return subprogram;
}

void Locations::enter(llvm::Function& function, ir::FunctionId source) {
  current_ = source ? subprogramOf(source) : addSubprogram(function.getName(), {});
  currentSites_ = decltype(currentSites_)();
  function.setSubprogram(current_);
}

llvm::DILocation* Locations::of(ir::SiteId id) {
  llvm::LLVMContext& context = current_->getContext();
  if (!id)
    return llvm::DILocation::get(context, 0, 0, current_);
  if (auto known = currentSites_.find(id); known != currentSites_.end())
    return known->second;

  const ir::Site& site = module_[id];
  if (!site.span.file || module_[site.function].isLibrary)
    return currentSites_[id] = of(site.inlinedAt);

  // LLVM wants every chain to end in the current function, even if a pass has moved the code here.
  llvm::DILocalScope* scope = subprogramOf(site.function);
  llvm::DILocation* caller = site.inlinedAt || scope != current_ ? of(site.inlinedAt) : nullptr;

  auto [line, column] = sources_.position(site.span);
  llvm::DIFile* file = fileOf(site.span.file);
  uint32_t discriminator = column >> kColumnBits;
  if (file != scope->getFile() || discriminator != 0)
    scope = builder_.createLexicalBlockFile(scope, file, discriminator);
  return currentSites_[id] =
             llvm::DILocation::get(context, line, column % (1U << kColumnBits), scope, caller);
}

const llvm::DILocation* firstShownFrame(const llvm::DILocation* location) {
  while (location && location->getLine() == 0)
    location = location->getInlinedAt();
  return location;
}

uint32_t columnOf(const llvm::DILocation& location) {
  return location.getDiscriminator() << kColumnBits | location.getColumn();
}

} // namespace ingot::backend
