// The file that ingot is given, and the files that it loads.
#include "frontend/scheme/expand/body.h"
#include "frontend/scheme/missing/other_systems.h"

#include <algorithm>
#include <ranges>

namespace ingot::scheme {

void Libraries::expandProgram(FileId file) {
  const Span start = {file, 0, 0};
  const Environment::Visit visit(expander_.environment, program_.topLevel);
  expander_.files.setProgram(file);
  importUsualHelpers(start);

  rejectForeignStart(expander_.context.sources, file);
  const SyntaxList forms = expander_.files.read(file);
  if (expander_.context.isLibrary ||
      (!forms.empty() && std::ranges::all_of(forms, isLibraryDefinition)))
    for (const Syntax* form : forms)
      if (isLibraryDefinition(form))
        expander_.files.setLibrary(file, nameInDefinition(form).path());
  if (expander_.context.isLibrary) {
    declareAll(forms, TopLevel::Role::Library);
    for (const Syntax* definition : forms)
      program_.imports.push_back(
          &require({nameInDefinition(definition).parts, definition->span}).unit);
    return;
  }

  const SyntaxList body = takeLeadingDeclarations(forms, program_);
  if (program_.imports.empty()) {
    program_.topLevel.role = TopLevel::Role::OpenProgram;
    importStandard(program_, start);
  }
  Body(expander_).expandTopLevel(body, program_);

  // A library that the file defines and does not use is checked all the same.
  for (auto& [name, library] : libraries_)
    if (library->state == Library::State::Declared && library->definition->span.file == file)
      expand(*library, library->definition->span);
}

/// Gives the forms that follow them.
SyntaxList Libraries::takeLeadingDeclarations(const SyntaxList& forms, Unit& program) {
  SyntaxList pending(forms.rbegin(), forms.rend());
  SyntaxList imports;
  while (!pending.empty()) {
    const Syntax* form = pending.back();
    if (!isDeclaration(form) && !form->startsWith("cond-expand"))
      break;
    pending.pop_back();
    expander_.limits.spend(form->length, form->span);
    if (form->startsWith("cond-expand")) {
      const SyntaxList chosen = spliceCondExpand(expander_, Use(Form::CondExpand, form));
      pending.insert(pending.end(), chosen.rbegin(), chosen.rend());
    } else if (form->startsWith("import")) {
      imports.push_back(form);
    } else {
      takeDeclaration(form, program);
    }
  }
  for (const Syntax* form : imports)
    takeDeclaration(form, program);
  if (isChezScript(program)) {
    SyntaxArena& syntax = expander_.syntax;
    const Span span = imports.front()->span;
    import(syntax.list(std::array{syntax.identifier(syntax.intern("chezscheme"), span)}, span),
           program);
    // Its own imports hide Chez Scheme's names.
    for (const Syntax* form : imports)
      takeDeclaration(form, program);
  }
  return {pending.rbegin(), pending.rend()};
}

/// Such a script imports libraries of R6RS's kind, but no standard one and not even `define`: it
/// relies on the names that Chez Scheme starts with.
bool Libraries::isChezScript(const Unit& program) const {
  const auto isImported = [&](const Library& library) {
    return std::ranges::count(program.imports, &library.unit) > 0;
  };
  const auto isUsersOfR6rs = [&](const std::shared_ptr<Library>& library) {
    return isImported(*library) && library->definition != nullptr &&
           library->definition->startsWith("library");
  };
  const auto isStandard = [&](const std::shared_ptr<Library>& library) {
    return isImported(*library) && !library->name.starts_with("(srfi ");
  };
  return !program.topLevel.entries.contains(expander_.syntax.intern("define")) &&
         std::ranges::any_of(libraries_ | std::views::values, isUsersOfR6rs) &&
         std::ranges::none_of(builtins_ | std::views::values, isStandard);
}

std::optional<SyntaxList> Libraries::readLoaded(const Syntax* form) {
  if (&expander_.environment.topLevel() != &program_.topLevel ||
      program_.topLevel.role == TopLevel::Role::Interaction || form->length != 2 ||
      form->car()->identifier() == nullptr ||
      form->cdr()->car()->atom(reader::DatumKind::String) == nullptr)
    return std::nullopt;

  const std::optional<Resolution> head = expander_.environment.resolve(form->car());
  Variable* const* callee = head ? std::get_if<Variable*>(&head->binding) : nullptr;
  const bool isLoad = callee != nullptr && (*callee)->isGlobal &&
                      (*callee)->home->role == TopLevel::Role::BuiltinLibrary &&
                      ((*callee)->name == "load" || (*callee)->name == "load-relative");
  return isLoad ? expander_.files.readLoaded(form->cdr()->car()) : std::nullopt;
}

} // namespace ingot::scheme
