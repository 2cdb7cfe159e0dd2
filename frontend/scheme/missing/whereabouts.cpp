// Says where a name that is unbound can be had.
#include "frontend/scheme/expand/expander.h"
#include "frontend/scheme/missing/other_systems.h"

#include <algorithm>

namespace ingot::scheme {
namespace {

using LibraryNames = std::vector<LibraryName>;

LibraryNames r7rsLibraries() {
  LibraryNames names;
  for (const std::string_view name : kStandardLibraries)
    names.push_back({{"scheme", std::string(name)}});
  return names;
}

LibraryNames r6rsLibraries() {
  LibraryNames names = {{.parts = {"rnrs"}}};
  for (const char* name : {"eval", "mutable-pairs", "mutable-strings", "r5rs"})
    names.push_back({{"rnrs", name}});
  return names;
}

LibraryNames srfiLibraries(SourceFiles& files) {
  LibraryNames names;
  for (const std::string& number : files.builtinSrfis())
    names.push_back({{"srfi", number}});
  // SRFI 133 has all of this one's names, with the meanings that programs now expect.
  std::erase_if(names, [](const LibraryName& name) { return name.parts[1] == "43"; });
  return names;
}

LibraryNames otherLibraries() {
  LibraryNames names = {{.parts = {"ingot", "os"}}, {.parts = {"ingot", "ffi"}}};
  names.push_back({{"ingot", "net"}});
  names.push_back({{"ingot", "regex"}});
  names.push_back({{"ingot", "embed"}});
  names.push_back({{"ingot", "weak"}});
  names.push_back({{"ingot", "match"}});
  names.push_back({{"ingot", "number-vectors"}});
  names.push_back({{"chezscheme"}});
  names.push_back({{"ingot", "syntax"}});
  names.push_back({{"ingot", "textbook"}});
  return names;
}

} // namespace

std::optional<std::string> Libraries::exporterOf(std::string_view spelling) {
  Identifier* name = expander_.syntax.intern(spelling);
  const auto among = [&](const LibraryNames& libraries) -> std::optional<std::string> {
    for (const LibraryName& library : libraries)
      if (catalogue_.find(library, name) != nullptr)
        return library.spelling();
    return std::nullopt;
  };

  const Unit* unit = expander_.environment.topLevel().unit;
  const bool usesR6rs =
      unit != nullptr && (imports(*unit, "(rnrs)") || imports(*unit, "(rnrs base)"));
  if (auto library = among(usesR6rs ? r6rsLibraries() : r7rsLibraries()))
    return library;
  if (auto library = usersExporterOf(name))
    return library;
  for (const LibraryNames& libraries :
       {r7rsLibraries(), srfiLibraries(expander_.files), r6rsLibraries(), otherLibraries()})
    if (auto library = among(libraries))
      return library;
  return std::nullopt;
}

std::optional<std::string> Libraries::usersExporterOf(Identifier* name) const {
  for (const auto& [spelling, library] : libraries_) {
    if (library->unit.topLevel.role != TopLevel::Role::Library ||
        library->state == Library::State::Expanding)
      continue;
    for (const Syntax* declaration : itemsOf(library->definition))
      if (std::ranges::count(namesExportedBy(declaration), name) > 0)
        return spelling;
  }
  return std::nullopt;
}

std::string Libraries::whereaboutsOf(std::string_view name) {
  // An executable may not carry the libraries that would tell.
  if (expander_.files.isCarried())
    return "";
  if (const std::optional<std::string> library = exporterOf(name))
    return "; import it from " + *library;
  return blameOtherSystem(name);
}

} // namespace ingot::scheme
