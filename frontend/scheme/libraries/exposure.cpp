#include "frontend/scheme/libraries/exposure.h"

#include "frontend/scheme/libraries/stand_in.h"
#include "frontend/scheme/records/record_procedures.h"

#include <algorithm>
#include <utility>

namespace ingot::scheme {
namespace {

bool isBuiltin(const TopLevel& topLevel) {
  return topLevel.role == TopLevel::Role::BuiltinLibrary;
}

/// With the unit itself last.
Units closureOf(const Unit& unit) {
  Units units;
  std::unordered_set<const Unit*> done;
  appendInOrder(unit, done, units);
  return units;
}

} // namespace

Exposure::Exposure(Expander& expander, FileId program)
    : expander_(expander), program_(program),
      library_(expander.libraries.findBuiltin("(ingot eval)")) {
  if (library_ != nullptr || expander.compileTime.hasRun())
    addNewUnits();
  while (library_ != nullptr && (followEnvironments() || exposeDeferred())) {
  }
}

bool Exposure::opensProgram() const {
  return library_ != nullptr && reach_.isReached(special("interaction-environment"));
}

Variable& Exposure::special(std::string_view name) const {
  return *std::get<Variable*>(library_->topLevel.entries.at(expander_.syntax.intern(name)).binding);
}

void Exposure::addNewUnits() {
  for (const Unit* unit : expander_.libraries.programUnits()) {
    const TopLevel& topLevel = unit->topLevel;
    if (!added_.insert(unit).second)
      continue;
    if (topLevel.role == TopLevel::Role::Library && topLevel.servesMacros)
      reach_.addDormant(topLevel, unit->forms);
    else
      reach_.add(unit->forms);
  }
}

bool Exposure::exposeDeferred() {
  const size_t count = deferred_.size();
  for (const auto& [variable, sharing] : std::exchange(deferred_, {}))
    expose(variable, sharing);
  return deferred_.size() < count;
}

bool Exposure::followEnvironments() {
  const Variable& environment = special("environment");
  const std::vector<const Call*> calls = reach_.callsOf(environment);
  if (followedCalls_ < calls.size()) {
    for (; followedCalls_ < calls.size(); ++followedCalls_)
      followEnvironment(*calls[followedCalls_]);
    return true;
  }

  // Code that has `environment` or `import` at hand can ask for any library.
  const bool isComputed = reach_.escapes(environment) || opensProgram() ||
                          std::ranges::count(closureOf(named_), library_) > 0;
  if (reachesAll_ || !isComputed)
    return false;
  reachesAll_ = true;
  for (const Binding binding : expander_.libraries.usersExports())
    expose(binding, ir::Sharing::Read);
  return true;
}

void Exposure::followEnvironment(const Call& call) {
  Unit environment;
  for (const Expression* argument : call.arguments) {
    const auto* set = argument->as<Quotation>();
    if (set == nullptr)
      return reach_.escape(special("environment"));
    try {
      expander_.libraries.import(set->datum, environment);
    } catch (const SyntaxError& error) {
      // The call may never run, and the program may be ready for it to fail.
      if (!error.diagnostic.message.empty())
        expander_.context.diagnostics.warning(error.diagnostic.span, error.diagnostic.message);
    }
  }

  std::ranges::copy(environment.imports, std::back_inserter(named_.imports));
  // A library may evaluate code as it starts, so what it names must run before it.
  Units& imports = expander_.libraries.program().imports;
  const bool isInLibrary = !call.arguments.empty() && call.arguments[0]->span.file != program_;
  imports.insert(isInLibrary ? imports.begin() + earlyImports_ : imports.end(),
                 environment.imports.begin(), environment.imports.end());
  earlyImports_ += isInLibrary ? std::ssize(environment.imports) : 0;
  addNewUnits();
  for (const auto& [name, entry] : environment.topLevel.entries)
    expose(entry.binding, ir::Sharing::Read);
}

/// Nothing can assign to what it imports, but a macro can assign to what it refers to.
void Exposure::expose(Binding binding, ir::Sharing sharing) {
  std::vector<Binding> pending = {binding};
  for (; !pending.empty(); sharing = ir::Sharing::ReadAndWrite) {
    const Binding next = pending.back();
    pending.pop_back();
    if (Variable* const* variable = std::get_if<Variable*>(&next)) {
      if (reachesAll_ && reach_.isDormant(*(*variable)->home))
        deferred_.emplace_back(*variable, sharing);
      else if (!isBuiltin(*(*variable)->home))
        share(**variable, (*variable)->record != nullptr ? ir::Sharing::Read : sharing);
      if (const RecordProcedures* procedures = (*variable)->recordProcedures.get())
        for (Variable* procedure : procedures->all())
          if (procedure->recordProcedures == nullptr)
            expose(procedure, ir::Sharing::Read);
    } else if (const Macro* const* macro = std::get_if<const Macro*>(&next)) {
      if (exposedMacros_.insert(*macro).second)
        std::ranges::copy((*macro)->references(), std::back_inserter(pending));
    }
  }
}

void Exposure::share(Variable& variable, ir::Sharing sharing) {
  variable.isAssigned |= sharing == ir::Sharing::ReadAndWrite;
  variable.sharing = variable.isAssigned ? ir::Sharing::ReadAndWrite : ir::Sharing::Read;
  reach_.escape(variable);
}

void Exposure::shareBuiltins(const Unit& unit) {
  for (const TopLevelForm& form : unit.forms) {
    if (Variable* variable = form.variable; variable != nullptr && form.isBuiltin) {
      const Layout* record = variable->record;
      if (reach_.escapes(*variable) || (record != nullptr && reach_.isReached(*record)))
        share(*variable, ir::Sharing::Read);
    }
  }
}

void Exposure::apply() {
  if (library_ == nullptr || !reach_.isReached(special("manifest")))
    return;

  // The optimiser must see that the program may capture continuations and handle errors.
  share(special("call/cc"), ir::Sharing::Read);
  share(special("with-exception-handler"), ir::Sharing::Read);
  share(special("dynamic-wind"), ir::Sharing::Read);
  for (Variable* gateway : expander_.recordTypes.gateways())
    share(*gateway, ir::Sharing::Read);

  named_.imports.push_back(&expander_.libraries.helpers());
  const Units reachable = reachesAll_ ? expander_.libraries.programUnits() : closureOf(named_);
  for (const Unit* unit : reachable)
    shareBuiltins(*unit);
  const auto reaches = [&](const char* name) {
    return reachesAll_ || std::ranges::count(reachable, expander_.libraries.findBuiltin(name)) > 0;
  };
  if (reaches("(ingot regex)"))
    share(special("link-regex"), ir::Sharing::Read);
  if (reaches("(ingot sockets)"))
    share(special("link-resolver"), ir::Sharing::Read);
  // Threads slow all code down, so it takes more than that evaluated code could import them.
  if (std::ranges::count(reachable, expander_.libraries.findBuiltin("(ingot threads)")) > 0)
    share(special("link-threads"), ir::Sharing::Read);

  const Syntax* manifest = encode(describe(reachable), expander_.syntax);
  std::ranges::find(library_->forms, &special("manifest"), &TopLevelForm::variable)->value->node =
      Quotation{manifest};
}

Manifest Exposure::describe(const Units& reachable) {
  const Sources& sources = expander_.context.sources;
  std::vector<FileId> files;
  for (const Unit* unit : reachable)
    files.insert(files.end(), unit->files.begin(), unit->files.end());
  const bool needsProgram = opensProgram() || std::ranges::count(files, program_) > 0;
  if (needsProgram)
    std::ranges::copy(sources.ids(), std::back_inserter(files));

  // To expand a program with no `import` again takes the catalogue.
  const bool needsCatalogue = needsProgram && expander_.libraries.program().topLevel.importOnDemand;
  Manifest manifest = expander_.files.describeFiles(files, reachesAll_ || needsCatalogue);
  manifest.program = needsProgram ? sources[program_].path : "";
  manifest.isOpen = opensProgram();
  for (const Unit* unit : reachable)
    if (!leavesOut(*unit))
      manifest.units.push_back(unit->topLevel.name);
  if (opensProgram() && expander_.compileTime.hasRun())
    describeStandIn(expander_, manifest);
  return manifest;
}

} // namespace ingot::scheme
