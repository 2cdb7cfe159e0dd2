#include "codegen/llvm/emit/locations.h"

#include "codegen/llvm/emit/names.h"

#include <llvm/IR/Module.h>

namespace ingot::backend {
namespace {

/// LLVM keeps this much of a column. The rest goes in the discriminator of the location's scope.
constexpr unsigned kColumnBits = 16;
constexpr unsigned kDwarfVersion = 5;
/// The output must not depend on the folder that the compiler runs in.
constexpr llvm::StringLiteral kFolder = "";

llvm::DICompileUnit* addUnit(llvm::DIBuilder& builder, llvm::DIFile* file, bool isOptimized,
                             llvm::DICompileUnit::DebugEmissionKind emission) {
  return builder.createCompileUnit(
      llvm::DISourceLanguageName(llvm::dwarf::DW_LANG_C), file, "ingot", isOptimized, /*Flags=*/"",
      /*RV=*/0, /*SplitName=*/"", emission, /*DWOId=*/0, /*SplitDebugInlining=*/true,
      /*DebugInfoForProfiling=*/false, llvm::DICompileUnit::DebugNameTableKind::None);
}

} // namespace

Locations::Locations(const ir::Module& module, const Sources& sources, llvm::Module& output,
                     const Options& options)
    : module_(module), sources_(sources), hidden_(output),
      noFile_(hidden_.createFile("<ingot>", kFolder)),
      hiddenUnit_(addUnit(hidden_, noFile_, false, llvm::DICompileUnit::NoDebug)) {
  output.addModuleFlag(llvm::Module::Warning, "Debug Info Version", llvm::DEBUG_METADATA_VERSION);
  if (!options.writesDwarf)
    return;
  dwarf_ = std::make_unique<llvm::DIBuilder>(output);
  addUnit(*dwarf_, fileOf(sources.ids().front()), options.level > 0,
          llvm::DICompileUnit::FullDebug);
  output.addModuleFlag(llvm::Module::Max, "Dwarf Version", kDwarfVersion);
}

void Locations::finish() {
  hidden_.finalize();
  if (dwarf_)
    dwarf_->finalize();
}

llvm::DIFile* Locations::fileOf(FileId file) {
  return file ? hidden_.createFile(sources_[file].path, kFolder) : noFile_;
}

llvm::DISubprogram* Locations::addSubprogram(llvm::StringRef name, Span span, bool isUsers) {
  llvm::DIBuilder& builder = dwarf_ && isUsers && span.file ? *dwarf_ : hidden_;
  llvm::DIFile* file = fileOf(span.file);
  uint32_t line = dwarf_ ? sources_.position(span).line : 0;
  llvm::DISubroutineType* type = builder.createSubroutineType(builder.getOrCreateTypeArray({}));
  return builder.createFunction(file, name, /*LinkageName=*/"", file, line, type, line,
                                llvm::DINode::FlagZero, llvm::DISubprogram::SPFlagDefinition);
}

llvm::DISubprogram* Locations::subprogramOf(ir::FunctionId id) {
  llvm::DISubprogram*& subprogram = subprograms_[id];
  if (!subprogram) {
    const ir::Function& function = module_[id];
    subprogram = addSubprogram(function.name, function.span, !function.isLibrary);
  }
  return subprogram;
}

/// Passes can move the user's code into a library's function, as when they merge the top level.
ir::FunctionId Locations::firstOfUsersFunctionsIn(ir::FunctionId function) const {
  for (ir::BlockId block : module_[function].blocks) {
    for (ir::ValueId value : module_[block].instructions) {
      ir::SiteId site = module_[value].site;
      if (site && !module_[module_[site].function].isLibrary)
        return module_[site].function;
    }
  }
  return {};
}

void Locations::enterBody(llvm::Function& function, ir::FunctionId source) {
  bool isLibrary = module_[source].isLibrary;
  if (ir::FunctionId guest = isLibrary ? firstOfUsersFunctionsIn(source) : ir::FunctionId()) {
    bool isTopLevel = llvm::is_contained(module_.initializers, source);
    const ir::Function& named = module_[isTopLevel ? guest : source];
    enter(function, addSubprogram(named.name, module_[guest].span, true));
  } else {
    enter(function, subprogramOf(source));
  }
}

// A debugger steps over a function that has no lines, and so over the body that an entry calls.
void Locations::enterEntry(llvm::Function& function, ir::FunctionId source) {
  const ir::Function& entered = module_[source];
  enter(function,
        addSubprogram(symbolName("entry", entered.name), entered.span, !entered.isLibrary));
}

void Locations::enterOwnCode(llvm::Function& function) {
  enter(function, addSubprogram(function.getName(), {}, false));
}

void Locations::enter(llvm::Function& function, llvm::DISubprogram* subprogram) {
  current_ = subprogram;
  currentSites_ = decltype(currentSites_)();
  function.setSubprogram(current_);
}

llvm::DILocalScope* Locations::scopeOf(ir::LocalId local) {
  while (local && !scopes_[local])
    local = module_[local].outer;
  return local ? scopes_[local] : current_;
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

  // The statements of the top level have been merged, and are one function to the user. For other
  // code that a pass has moved here, LLVM wants the chain to end in the current function.
  bool isOwn = !site.inlinedAt && current_->getName() == module_[site.function].name;
  llvm::DILocalScope* scope = isOwn ? scopeOf(site.scope) : subprogramOf(site.function);
  llvm::DILocation* caller = isOwn ? nullptr : of(site.inlinedAt);

  auto [line, column] = sources_.position(site.span);
  llvm::DIFile* file = fileOf(site.span.file);
  uint32_t discriminator = column >> kColumnBits;
  if (file != scope->getFile() || discriminator != 0)
    scope = hidden_.createLexicalBlockFile(scope, file, discriminator);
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
