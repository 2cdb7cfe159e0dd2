#include "frontend/scheme/libraries/libraries.h"

#include "frontend/scheme/expand/body.h"
#include "frontend/scheme/missing/other_systems.h"

#include <algorithm>
#include <unordered_set>

namespace ingot::scheme {
namespace {

/// Whether a built-in library of this name is never replaced by the user's.
bool isReserved(const LibraryName& name) {
  return name.isStandard() || name.parts[0] == "ingot";
}

} // namespace

void appendInOrder(const Unit& unit, std::unordered_set<const Unit*>& done, Units& units) {
  if (!done.insert(&unit).second)
    return;
  for (const Unit* imported : unit.imports)
    appendInOrder(*imported, done, units);
  units.push_back(&unit);
}

Libraries::Libraries(Expander& expander)
    : expander_(expander), catalogue_(expander), program_(*expander.lastingRegion->add(Unit())) {
  Region& lasting = *expander.lastingRegion;
  program_.topLevel.name = "program";
  program_.topLevel.region = helpers_.topLevel.region = &lasting;
  Library& core = shelve(libraries_, "(ingot core)", TopLevel::Role::BuiltinLibrary, lasting);
  core.state = Library::State::Expanded;
  for (Form form : kAllForms)
    core.exports.emplace_back(expander.syntax.intern(infoOf(form).name), form);
}

Units Libraries::programUnits() const {
  Units units;
  std::unordered_set<const Unit*> done;
  appendInOrder(helpers_, done, units);
  appendInOrder(program_, done, units);
  return units;
}

void Libraries::importHelpers(std::string_view name, Span user) {
  const Expander::InRegion lasting(expander_, expander_.lastingRegion);
  import(nameOf("ingot", name, user), helpers_);
}

/// Quasiquote needs these.
void Libraries::importUsualHelpers(Span user) {
  if (hasUsualHelpers_)
    return;
  importHelpers("lists", user);
  importHelpers("vectors", user);
  hasUsualHelpers_ = true;
}

const Unit* Libraries::findBuiltin(const std::string& name) const {
  const auto found = builtins_.find(name);
  const bool isExpanded =
      found != builtins_.end() && found->second->state == Library::State::Expanded;
  return isExpanded ? &found->second->unit : nullptr;
}

std::vector<Binding> Libraries::usersExports() const {
  std::vector<Binding> bindings;
  for (const auto& [spelling, library] : libraries_)
    for (const auto& [name, binding] : library->exports)
      bindings.push_back(binding);
  return bindings;
}

void Libraries::forget(const std::string& name) {
  const auto found = libraries_.find(name);
  if (found != libraries_.end() && found->second->unit.topLevel.role == TopLevel::Role::Library) {
    libraries_.erase(found);
    ++forgottenCount_;
  }
}

void Libraries::forgetRecent() {
  for (const std::string& name : recent_)
    forget(name);
}

bool Libraries::isDeclaration(const Syntax* form) {
  return form->startsWith("import") || isLibraryDefinition(form);
}

void Libraries::takeDeclaration(const Syntax* form, Unit& unit) {
  if (!form->startsWith("import")) {
    if (unit.topLevel.role == TopLevel::Role::Interaction)
      forget(nameInDefinition(form).spelling());
    declare(form, TopLevel::Role::Library);
    return;
  }
  for (const Syntax* set : itemsOf(form->cdr()))
    import(set, unit);
}

const Syntax* Libraries::nameOf(std::string_view first, std::string_view second, Span span) {
  SyntaxArena& syntax = expander_.syntax;
  const SyntaxList parts = {syntax.identifier(syntax.intern(first), span),
                            syntax.identifier(syntax.intern(second), span)};
  return syntax.list(parts, span);
}

bool Libraries::isWithinBuiltin() const {
  return !active_.empty() && active_.back()->unit.topLevel.role == TopLevel::Role::BuiltinLibrary;
}

std::optional<SourceFiles::Location> Libraries::locate(const LibraryName& name) const {
  return expander_.files.findLibrary(name.path(), isReserved(name) || isWithinBuiltin());
}

LibraryName Libraries::resolveAlias(const LibraryName& name) const {
  const std::optional<LibraryName> srfi = name.plainSrfi();
  return srfi && !libraries_.contains(name.spelling()) && !locate(name) ? *srfi : name;
}

bool Libraries::exists(const Syntax* syntax) {
  const LibraryName name = resolveAlias(LibraryName::parse(syntax));
  if (libraries_.contains(name.spelling()))
    return true;
  // An executable that expands this again must carry the file, to come to the same answer.
  const std::optional<SourceFiles::Location> location = locate(name);
  if (location)
    expander_.files.tieToRegion(expander_.files.load(*location, name.span));
  return location.has_value();
}

Libraries::Library& Libraries::shelve(Shelf& shelf, const std::string& name, TopLevel::Role role,
                                      Region& region) {
  Library* library =
      region.add(Library{.name = name, .unit = {.topLevel = {.role = role, .region = &region}}});
  shelf[name] = {region.shared(), library};
  return *library;
}

Libraries::Library& Libraries::declare(const Syntax* definition, TopLevel::Role role) {
  const LibraryName name = nameInDefinition(definition);
  const bool isBuiltin = role == TopLevel::Role::BuiltinLibrary;
  if (!isBuiltin && isReserved(name))
    if (auto location = locate(name); location && location->isBuiltin)
      reject(name.span, "the library " + name.spelling() + " is built in, and cannot be redefined");
  Version version = name.version != nullptr ? parseVersion(name.version) : Version();
  if (isBuiltin && name.parts[0] == "rnrs")
    version = {6};

  Shelf& shelf = isBuiltin ? builtins_ : libraries_;
  if (shelf.contains(name.spelling()))
    reject(name.span, "the library " + name.spelling() + " is already defined");
  const std::shared_ptr<Region> own = isBuiltin ? expander_.lastingRegion : expander_.newRegion();
  own->keep(*expander_.region);
  Library& library = shelve(shelf, name.spelling(), role, *own);
  library.version = std::move(version);
  library.definition = definition;
  recent_.push_back(library.name);
  return library;
}

/// Takes the forms of a file of libraries.
void Libraries::declareAll(const SyntaxList& forms, TopLevel::Role role) {
  for (const Syntax* form : forms) {
    if (!isLibraryDefinition(form))
      reject(form->span, "expected (define-library ...) or (library name (export ...) ...) in the "
                         "file of a library");
    declare(form, role);
  }
}

/// What imports them first may be freed long before they are.
void Libraries::readLibraries(const SourceFiles::Location& location, Span user) {
  const std::shared_ptr<Region> own =
      location.isBuiltin ? expander_.lastingRegion : expander_.newRegion();
  expander_.region->keep(*own);
  const Expander::InRegion within(expander_, own);
  const FileId file = expander_.files.load(location, user);
  if (!location.isBuiltin)
    expander_.files.tieToRegion(file);
  declareAll(expander_.files.read(file),
             location.isBuiltin ? TopLevel::Role::BuiltinLibrary : TopLevel::Role::Library);
}

Libraries::Library& Libraries::findOrRead(const LibraryName& name, bool isBuiltinOnly) {
  const std::string spelling = name.spelling();
  if (auto known = libraries_.find(spelling); known != libraries_.end() && !isBuiltinOnly)
    return *known->second;
  const std::optional<SourceFiles::Location> location =
      expander_.files.findLibrary(name.path(), isBuiltinOnly || isReserved(name));
  const bool isBuiltin = location && location->isBuiltin;
  auto& shelf = isBuiltin ? builtins_ : libraries_;
  if (auto known = shelf.find(spelling); known != shelf.end())
    return *known->second;

  if (const auto system = systemOfLibrary(name); system && !location)
    reject(name.span,
           "cannot find the library " + spelling + ", which belongs to " + std::string(*system));
  if (!location)
    reject(name.span, "cannot find the library " + spelling + ": there is no " + name.path() +
                          ".sld or .sls in " + expander_.files.describeSearchPath());
  readLibraries(*location, name.span);

  auto found = shelf.find(spelling);
  if (found == shelf.end())
    reject(name.span, inQuotes(location->path) + " does not define the library " + spelling);
  return *found->second;
}

Libraries::Library& Libraries::require(const LibraryName& name) {
  Library& library = findOrRead(resolveAlias(name), isWithinBuiltin());
  expander_.region->keep(*library.unit.topLevel.region);
  if (name.version != nullptr && !matchesVersion(name.version, library.version, expander_.limits)) {
    std::string version;
    for (const uint64_t subversion : library.version)
      version += (version.empty() ? "" : " ") + std::to_string(subversion);
    reject(name.version->span, "the library " + library.name + " has the version (" + version +
                                   "), which does not match " + describe(name.version));
  }
  if (library.state == Library::State::Expanding) {
    std::string cycle;
    for (auto member = std::ranges::find(active_, &library); member != active_.end(); ++member)
      cycle += (*member)->name + " -> ";
    reject(name.span, "libraries import each other: " + cycle + library.name);
  }
  if (library.state == Library::State::Declared)
    expand(library, name.span);
  return library;
}

void Libraries::expand(Library& library, Span user) {
  const Limits::Nesting nesting(expander_.limits, user);
  const Expander::InRegion own(expander_, library.unit.topLevel.region->shared());
  const Expander::Excursion excursion(expander_, library.unit.topLevel);
  library.state = Library::State::Expanding;
  active_.push_back(&library);
  recent_.push_back(library.name);
  const bool isBuiltin = library.unit.topLevel.role == TopLevel::Role::BuiltinLibrary;
  library.unit.topLevel.name = (isBuiltin ? "" : std::to_string(forgottenCount_)) + library.name;
  const CompileTime::Apart apart(expander_.compileTime,
                                 expander_.files.isRunByProgram(library.unit.topLevel.name));
  const auto files = [this] { return expander_.context.sources.ids(); };
  const std::ptrdiff_t firstFile = std::ssize(files());
  try {
    const Contents contents = collect(library);
    Body(expander_).expandTopLevel(contents.body, library.unit);
    resolveExports(library, contents);
  } catch (const SyntaxError&) {
    active_.pop_back();
    library.state = Library::State::Declared;
    library.unit = {
        .topLevel = {.role = library.unit.topLevel.role, .region = expander_.region.get()}};
    library.exports.clear();
    throw;
  }
  active_.pop_back();
  library.state = Library::State::Expanded;
  library.unit.topLevel.weighEntries();
  library.unit.files = {library.definition->span.file};
  for (const FileId file : files() | std::views::drop(firstFile))
    library.unit.files.push_back(file);
}

Variable* Libraries::helper(std::string_view name, Span user) {
  auto found = helpers_.topLevel.entries.find(expander_.syntax.intern(name));
  if (found == helpers_.topLevel.entries.end())
    reject(user, "this needs " + inQuotes(name) + ", which is not defined yet");
  return std::get<Variable*>(found->second.binding);
}

} // namespace ingot::scheme
