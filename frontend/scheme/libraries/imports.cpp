// Gives a top level the names that it imports.
#include "frontend/scheme/expand/expander.h"
#include "frontend/scheme/libraries/import_sets.h"

#include <algorithm>

namespace ingot::scheme {
namespace {

/// The one name of R7RS to which (ingot everyday) gives a wider meaning.
constexpr std::string_view kWidenedName = "error";

LibraryName everydayLibrary(Span user = {}) {
  return {{"ingot", "everyday"}, user};
}

} // namespace

/// Built-in libraries that share a name can be imported together, as in most other systems: an
/// extension overrides the standard, and otherwise the later import stands.
void Libraries::import(const Syntax* set, Unit& unit) {
  for (const auto& [name, binding] : resolveImportSet(set, unit)) {
    const TopLevel::Entry imported = {binding, true, expander_.ownerFor(unit.topLevel)};
    TopLevel::Entry& entry = unit.topLevel.entries.try_emplace(name, imported).first->second;
    if (unit.topLevel.role == TopLevel::Role::Interaction || entry.isEveryday)
      entry = imported;
    if (!entry.isImported || entry.binding == binding)
      continue;
    const Origin earlier = originOf({name, entry.binding});
    const Origin later = originOf({name, binding});
    if ((earlier == Origin::User || later == Origin::User) && !mayReplace(set, unit))
      reject(set->span, inQuotes(name->name) + " is already imported with another meaning; leave " +
                            "one out with (except ...)");
    if (earlier != Origin::Extension || later != Origin::Standard)
      entry = imported;
  }
}

Exports Libraries::resolveImportSet(const Syntax* set, Unit& unit) {
  const Library& library = require(libraryOf(set));
  if (unit.topLevel.role == TopLevel::Role::Interaction &&
      expander_.context.diagnostics.hasErrors())
    throw SyntaxError{};
  unit.imports.push_back(&library.unit);
  return selectFrom(library.exports, set, expander_);
}

bool Libraries::imports(const Unit& unit, const std::string& builtin) const {
  return std::ranges::count(unit.imports, findBuiltin(builtin)) > 0;
}

/// It may in a script: one with no `import` at its head, a loaded file, or one for Chez Scheme.
bool Libraries::mayReplace(const Syntax* set, const Unit& unit) const {
  if (&unit != &program_)
    return false;
  return unit.topLevel.role == TopLevel::Role::OpenProgram ||
         expander_.files.isLoaded(set->span.file) || imports(unit, "(chezscheme)") ||
         imports(unit, "(scheme)");
}

Libraries::Origin Libraries::originOf(const Exports::value_type& meaning) const {
  Origin origin = Origin::User;
  for (const auto& [spelling, library] : builtins_) {
    if (std::ranges::count(library->exports, meaning) == 0)
      continue;
    if (nameInDefinition(library->definition).isStandard())
      return Origin::Standard;
    origin = Origin::Extension;
  }
  return origin;
}

void Libraries::importStandard(Unit& unit, Span user) {
  for (std::string_view name : kStandardLibraries)
    import(nameOf("scheme", name, user), unit);
  unit.topLevel.entries.erase(expander_.syntax.intern(kWidenedName));
  offerEverydayNames(unit);
}

void Libraries::offerEverydayNames(Unit& unit) {
  unit.topLevel.importOnDemand = [this, &unit](const Syntax* name) {
    return importEveryday(name, unit);
  };
}

std::optional<TopLevel::Entry> Libraries::importEveryday(const Syntax* name, Unit& unit) {
  const Catalogue::Source* source = catalogue_.find(everydayLibrary(), name->identifier());
  if (source == nullptr)
    return std::nullopt;
  Library& library = findOrRead({source->library->parts, name->span}, true);
  if (library.state == Library::State::Declared)
    expand(library, name->span);
  unit.imports.push_back(&library.unit);

  const auto meaning =
      std::ranges::find(library.exports, source->name, &Exports::value_type::first);
  const bool isWidened = source->name->name == kWidenedName;
  return TopLevel::Entry{.binding = meaning->second, .isImported = true, .isEveryday = !isWidened};
}

std::vector<Identifier*> Libraries::everydayNames() {
  return catalogue_.namesOf(everydayLibrary());
}

} // namespace ingot::scheme
