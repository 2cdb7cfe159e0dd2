#include "frontend/scheme/environments.h"

#include "frontend/scheme/libraries/stand_in.h"

#include <algorithm>
#include <utility>

namespace ingot::scheme {
namespace {

using Role = TopLevel::Role;

/// The region of an environment.
struct EnvironmentRegion final : Region {
  void forEachHeld(const Visitor& visit) const override {
    Region::forEachHeld(visit);
    for (const auto& [name, entry] : unit.topLevel.entries)
      if (entry.owner != nullptr)
        visit.holder(*entry.owner);
  }

  void letGo() override {
    Region::letGo();
    unit.topLevel.entries.clear();
  }

  Unit unit;
};

std::weak_ptr<Unit> weakPointerTo(Unit& unit) {
  return std::shared_ptr<Unit>(unit.topLevel.region->shared(), &unit);
}

/// The same for data that are written alike.
std::string keyOf(const reader::Data& data) {
  std::string key;
  for (const reader::DatumId id : data.ids()) {
    const reader::Datum& datum = data[id];
    key += std::to_string(static_cast<int>(datum.kind)) + ':' + std::to_string(datum.text.size()) +
           ':' + datum.text + std::to_string(datum.tail.index);
    for (const reader::DatumId item : datum.items)
      key += ',' + std::to_string(item.index);
    key += ';';
  }
  return key;
}

} // namespace

void Environments::start(Manifest manifest) {
  manifest_ = std::move(manifest);
  expander_.files.useManifest(manifest_);
  isProgramDue_ = !manifest_.program.empty();
  if (manifest_.standInImports.empty())
    expandProgram();
}

Unit* Environments::standInFor(const reader::Data& data, Index index) {
  const auto isProgramsName = [&](reader::DatumId id) {
    return data[id].kind == reader::DatumKind::Symbol &&
           manifest_.programsNames.contains(data[id].text);
  };
  if (!isProgramDue_ || index != kInteraction || std::ranges::any_of(data.ids(), isProgramsName))
    return nullptr;
  if (standIn_ == nullptr) {
    const Expander::InRegion lasting(expander_, expander_.lastingRegion);
    Unit& unit = add(Role::Immutable);
    open_.push_back(weakPointerTo(unit));
    importIntoStandIn(expander_, manifest_, unit);
    unit.topLevel.name = expander_.libraries.program().topLevel.name;
    unit.topLevel.isOpen = true;
    standIn_ = &unit;
  }
  return standIn_;
}

void Environments::expandProgram() {
  if (!std::exchange(isProgramDue_, false))
    return;
  const Expander::InRegion lasting(expander_, expander_.lastingRegion);
  const CompileTime::Apart apart(expander_.compileTime, true);
  expander_.expandProgram(expander_.files.load({manifest_.program}, {}), manifest_.isOpen);
  if (manifest_.isOpen) {
    Unit& program = expander_.libraries.program();
    program.topLevel.role = Role::Interaction;
    program.forms.clear();
    expander_.libraries.offerEverydayNames(program);
    if (standIn_ != nullptr)
      program.topLevel.awaited.merge(standIn_->topLevel.awaited);
    interaction_ = &program;
    open_.push_back(weakPointerTo(program));
  }
}

Unit& Environments::add(Role role) {
  expander_.libraries.importUsualHelpers({});
  const auto region = std::make_shared<EnvironmentRegion>();
  expander_.region->keep(*region);
  Unit& unit = region->unit;
  unit.topLevel = {.role = role,
                   .region = region.get(),
                   .name = "environment " + std::to_string(addedCount_++) + ':',
                   .isOpen = role == Role::Interaction};
  if (unit.topLevel.isOpen)
    open_.push_back(weakPointerTo(unit));
  return unit;
}

Unit& Environments::operator[](Index index) {
  expandProgram();
  if (index != kInteraction)
    return *std::bit_cast<Unit*>(index);
  if (interaction_ == nullptr) {
    const Expander::InRegion lasting(expander_, expander_.lastingRegion);
    Unit& unit = add(Role::Interaction);
    expander_.libraries.importStandard(unit, {});
    interaction_ = &unit;
  }
  return *interaction_;
}

std::vector<Identifier*> Environments::interactionNames() {
  std::vector<Identifier*> names = expander_.libraries.everydayNames();
  for (const auto& [name, entry] : (*this)[kInteraction].topLevel.entries)
    if (!name->isAlias())
      names.push_back(name);
  return names;
}

Unit& Environments::import(const reader::Data& sets) {
  expandProgram();
  std::string key = keyOf(sets) + std::to_string(expander_.libraries.forgottenCount());
  if (const std::shared_ptr<Unit> known = imported_[key].lock()) {
    expander_.region->keep(*known->topLevel.region);
    return *known;
  }

  Unit& unit = add(Role::Immutable);
  const Expander::InRegion own(expander_, unit.topLevel.region->shared());
  for (const Syntax* set : itemsOf(expander_.syntax.convert(sets, {0})))
    expander_.libraries.import(set, unit);
  if (expander_.context.diagnostics.hasErrors())
    throw SyntaxError{};
  unit.topLevel.weighEntries();
  imported_[std::move(key)] = weakPointerTo(unit);
  return unit;
}

/// An alias that the original binds leads back to it, and so needs no entry in the copy.
Unit& Environments::copy(Index index) {
  const TopLevel& original = (*this)[index].topLevel;
  Unit& unit = add(Role::Interaction);
  for (auto [name, entry] : original.entries) {
    if (entry.owner == nullptr)
      entry.owner = original.region->shared();
    if (!name->isAlias())
      unit.topLevel.entries.emplace(name, std::move(entry));
  }
  unit.topLevel.weighEntries();
  return unit;
}

void Environments::schedule(Unit& unit, Agenda& agenda) {
  for (const Unit* importer : {&expander_.libraries.helpers(), &std::as_const(unit)})
    for (const Unit* library : importer->imports)
      scheduleWithImports(*library, agenda);
  if (std::exchange(unit.hasAbandonedImports, false) || !unit.imports.empty())
    bindAwaited(unit.topLevel, agenda);
  unit.imports.clear();
}

void Environments::abandonImports(Unit& unit) {
  const auto isUsers = [](const Unit* library) { return library->topLevel.role == Role::Library; };
  unit.hasAbandonedImports |= std::erase_if(unit.imports, isUsers) > 0;
}

void Environments::scheduleWithImports(const Unit& library, Agenda& agenda) {
  if (std::exchange(library.isScheduled, true))
    return;
  for (const Unit* imported : library.imports)
    scheduleWithImports(*imported, agenda);
  scheduleLibrary(library, agenda);
}

/// Of a library that the program runs, it leaves only the definitions that are not shared, which
/// are those of built-in procedures. The program alone knows how its records are laid out.
void Environments::scheduleLibrary(const Unit& library, Agenda& agenda) {
  const bool isRunByProgram = expander_.files.isRunByProgram(library.topLevel.name);
  ++scheduledCount_;
  for (TopLevelForm form : library.forms) {
    form.part = form.isBuiltin ? TopLevelForm::kBuiltinPart : scheduledCount_;
    // The agenda must not hold back a form of a library that may be freed.
    form.isOptional &= form.isBuiltin;
    Variable* variable = form.variable;
    if (!isRunByProgram)
      agenda.add(form);
    else if (variable == nullptr)
      continue;
    else if (form.isBuiltin && !expander_.context.hasGlobal(variable->linkName()))
      agenda.add(form);
    else if (!form.isBuiltin || variable->record != nullptr)
      variable->isInline = false;
  }
}

/// Code that used a name before it was imported gets the imported value.
void Environments::bindAwaited(TopLevel& topLevel, Agenda& agenda) {
  std::erase_if(topLevel.awaited, [&](const std::string& spelling) {
    Identifier* name = expander_.syntax.intern(spelling);
    const auto found = topLevel.entries.find(name);
    if (found == topLevel.entries.end())
      return false;
    Variable* const* import = std::get_if<Variable*>(&found->second.binding);
    if (import != nullptr && found->second.isImported)
      agenda.add({expander_.newGlobal(name->name, {}, topLevel), expander_.reference(*import, {})});
    return true;
  });
}

size_t Environments::forgetDead() {
  std::erase_if(imported_, [](const auto& entry) { return entry.second.expired(); });
  std::erase_if(open_, [](const std::weak_ptr<Unit>& unit) { return unit.expired(); });
  size_t count = imported_.size() + open_.size();
  for (const std::weak_ptr<Unit>& unit : open_) {
    TopLevel& topLevel = unit.lock()->topLevel;
    std::erase_if(topLevel.awaited, [&](const std::string& name) {
      return !expander_.context.hasGlobal(Variable{.name = name, .home = &topLevel}.linkName());
    });
    count += topLevel.awaited.size();
  }
  return count;
}

} // namespace ingot::scheme
