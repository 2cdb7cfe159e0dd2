#include "frontend/scheme/libraries/declarations.h"

#include "frontend/scheme/expand/expander.h"

#include <algorithm>
#include <ranges>

namespace ingot::scheme {
namespace {

template <typename T>
void append(std::vector<T>& list, const std::vector<T>& more) {
  list.insert(list.end(), more.begin(), more.end());
}

/// The names within a library, and those outside it, that a spec of `export` gives.
std::vector<std::pair<const Syntax*, const Syntax*>> namesIn(const Syntax* spec) {
  SyntaxList renamings;
  if (spec->identifier() != nullptr)
    return {{spec, spec}};
  if (spec->startsWith("rename") && spec->length == 3 && !spec->cdr()->car()->isPair())
    renamings = {spec->cdr()};
  else if (spec->startsWith("rename"))
    renamings = itemsOf(spec->cdr());
  else
    reject(spec->span, "expected an identifier or (rename ...) in 'export'");

  std::vector<std::pair<const Syntax*, const Syntax*>> names;
  for (const Syntax* renaming : renamings) {
    if (renaming->length != 2 || !std::ranges::all_of(itemsOf(renaming), &Syntax::identifier))
      reject(spec->span,
             "expected (rename internal external) or (rename (internal external) ...) in 'export'");
    names.emplace_back(renaming->car(), renaming->cdr()->car());
  }
  return names;
}

} // namespace

bool isLibraryDefinition(const Syntax* form) {
  // Programs also call procedures that are named `library`.
  const bool isR6rs = form->startsWith("library") && form->length >= 3 &&
                      (form->cdr()->cdr()->car()->startsWith("export") ||
                       form->cdr()->cdr()->car()->startsWith("import"));
  return isR6rs || form->startsWith("define-library");
}

LibraryName nameInDefinition(const Syntax* definition) {
  if (definition->length < 2)
    reject(definition->span, "bad syntax: expected (define-library name declaration ...)");
  return LibraryName::parse(definition->cdr()->car());
}

std::vector<Identifier*> namesExportedBy(const Syntax* declaration) {
  std::vector<Identifier*> names;
  if (declaration->startsWith("export"))
    for (const Syntax* spec : itemsOf(declaration->cdr()))
      if (!spec->startsWith("import"))
        for (const auto& [internal, external] : namesIn(spec))
          names.push_back(external->identifier());
  return names;
}

Libraries::Contents Libraries::collect(Library& library) {
  const SyntaxList forms = itemsOf(library.definition->cdr()->cdr());
  auto body = forms.end();
  if (library.definition->startsWith("library"))
    body = std::ranges::find_if(forms, [](const Syntax* form) {
      return !form->startsWith("export") && !form->startsWith("import");
    });
  Contents contents = {.body = {body, forms.end()}};
  collect({forms.begin(), body}, library.unit, contents);
  return contents;
}

void Libraries::collect(SyntaxSpan declarations, Unit& unit, Contents& contents) {
  for (const Syntax* declaration : declarations) {
    const Limits::Nesting nesting(expander_.limits, declaration->span);
    expander_.limits.spend(declaration->length, declaration->span);
    const SyntaxList operands = declaration->isPair() ? itemsOf(declaration->cdr()) : SyntaxList();
    if (declaration->startsWith("export"))
      collectExports(operands, unit, contents);
    else if (declaration->startsWith("same-as") && isWithinBuiltin())
      forward(operands, unit, contents);
    else if (declaration->startsWith("import"))
      takeDeclaration(declaration, unit);
    else if (declaration->startsWith("begin"))
      append(contents.body, operands);
    else if (declaration->startsWith("include"))
      append(contents.body, expander_.files.include(operands, false));
    else if (declaration->startsWith("include-ci"))
      append(contents.body, expander_.files.include(operands, true));
    else if (declaration->startsWith("include-library-declarations"))
      collect(expander_.files.include(operands, false), unit, contents);
    else if (declaration->startsWith("cond-expand"))
      collect(spliceCondExpand(expander_, Use(Form::CondExpand, declaration)), unit, contents);
    else
      reject(declaration->span, "expected a library declaration: export, import, begin, include, "
                                "include-ci, include-library-declarations or cond-expand");
  }
}

/// As in Chez Scheme, `(import set ...)` among them exports what those sets hold.
void Libraries::collectExports(SyntaxSpan specs, Unit& unit, Contents& contents) {
  for (const Syntax* spec : specs) {
    if (spec->startsWith("import"))
      forward(itemsOf(spec->cdr()), unit, contents);
    else
      append(contents.exports, namesIn(spec));
  }
}

void Libraries::forward(SyntaxSpan sets, Unit& unit, Contents& contents) {
  for (const Syntax* set : sets)
    append(contents.forwarded, resolveImportSet(set, unit));
}

/// A name that is forwarded gives way to a later one, and to one of the library's own.
void Libraries::resolveExports(Library& library, const Contents& contents) {
  std::unordered_map<Identifier*, Binding> exported;
  for (const auto& [internal, external] : contents.exports) {
    std::optional<Resolution> found = expander_.environment.resolve(internal);
    if (!found)
      reject(internal->span, library.name + " exports " + inQuotes(describe(internal)) +
                                 ", but neither defines nor imports it" +
                                 whereaboutsOf(internal->identifier()->name));
    expander_.share(found->binding);
    Identifier* name = expander_.syntax.intern(external->identifier()->name);
    auto [earlier, isNew] = exported.try_emplace(name, found->binding);
    if (isNew)
      library.exports.emplace_back(name, found->binding);
    else if (earlier->second != found->binding)
      reject(external->span, inQuotes(name->name) + " is exported with two meanings");
  }
  for (const auto& meaning : contents.forwarded | std::views::reverse)
    if (exported.insert(meaning).second)
      library.exports.push_back(meaning);
}

} // namespace ingot::scheme
