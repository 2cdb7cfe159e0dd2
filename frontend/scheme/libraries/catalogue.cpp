#include "frontend/scheme/libraries/catalogue.h"

#include "frontend/reader/scheme_lexer.h"
#include "frontend/scheme/expand/expander.h"
#include "frontend/scheme/libraries/declarations.h"
#include "frontend/scheme/libraries/import_sets.h"

namespace ingot::scheme {

const Catalogue::Source* Catalogue::find(const LibraryName& library, Identifier* name) {
  const auto& sources = listingOf(library).sources;
  const auto found = sources.find(name);
  return found != sources.end() ? &found->second : nullptr;
}

std::vector<Identifier*> Catalogue::namesOf(const LibraryName& library) {
  std::vector<Identifier*> names;
  for (const auto& [name, source] : listingOf(library).sources)
    names.push_back(name);
  return names;
}

const Catalogue::Listing& Catalogue::listingOf(const LibraryName& library) {
  const auto [entry, isNew] = listings_.try_emplace(library.path());
  Listing& listing = entry->second;
  if (!isNew)
    return listing;

  const Expander::InRegion lasting(expander_, expander_.lastingRegion);
  listing.library = {library.parts};
  const SyntaxList head = readHead(library);
  for (const Syntax* declaration : head)
    if (declaration->startsWith("same-as"))
      for (const Syntax* set : itemsOf(declaration->cdr()))
        forward(set, listing);
  for (const Syntax* declaration : head)
    for (Identifier* name : namesExportedBy(declaration))
      listing.sources[name] = {&listing.library, name};
  return listing;
}

/// Gives its name, and the declarations before its first `import`.
SyntaxList Catalogue::readHead(const LibraryName& library) {
  reader::TextSource source(expander_.files.builtinText(library.path() + ".sld").value_or(""));
  reader::SchemeLexer lexer(source);
  lexer.next(); // (
  lexer.next(); // define-library
  SyntaxList head;
  while (true) {
    reader::Data data;
    const reader::ReadResult result = reader::readDatum(lexer, data);
    if (result.error || !result.datum)
      return head;
    const Syntax* declaration = expander_.syntax.convert(data, result.datum);
    if (declaration->startsWith("import"))
      return head;
    head.push_back(declaration);
  }
}

void Catalogue::forward(const Syntax* set, Listing& listing) {
  const auto& sources = listingOf(libraryOf(set)).sources;
  const std::vector<std::pair<Identifier*, Source>> exports(sources.begin(), sources.end());
  for (const auto& [name, source] : selectFrom(exports, set, expander_))
    listing.sources[name] = source;
}

} // namespace ingot::scheme
