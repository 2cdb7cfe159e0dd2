#include "frontend/scheme/lower/lowering.h"

#include "frontend/reader/record_forms.h"
#include "frontend/scheme/lower/function_lowering.h"
#include "frontend/scheme/lower/procedure_identity.h"

#include <algorithm>
#include <map>

namespace ingot::scheme {
namespace {

std::string printedFormOf(const Layout& layout) {
  const auto withoutMarks = [](std::string name) {
    std::ranges::replace(name, reader::kFieldMark, ' ');
    std::ranges::replace(name, '\0', ' ');
    return name;
  };
  std::string form = "#<" + withoutMarks(layout.name);
  for (const std::string& label : layout.labels)
    form += reader::kFieldMark + withoutMarks(label);
  return form + '>';
}

} // namespace

void Agenda::add(const TopLevelForm& form, size_t number) {
  if (form.isOptional && form.variable->sharing == ir::Sharing::None)
    definitions_[form.variable].emplace_back(number, form);
  else
    due_.emplace(form.part, Item(number, form));
}

void Agenda::require(const Variable& variable) {
  if (beforeRequiring)
    beforeRequiring(variable);
  if (const auto definitions = definitions_.extract(&variable))
    for (const Item& item : definitions.mapped())
      due_.emplace(item.second.part, item);
}

std::optional<Agenda::Item> Agenda::takeDue(size_t part) {
  const auto first = due_.lower_bound(part);
  if (first == due_.end() || first->first != part)
    return std::nullopt;
  return due_.extract(first).mapped();
}

void ProgramLowering::lower(size_t part) {
  module.messages = {
      .wrongArgumentCount =
          "wrong number of arguments to {function}: expected {expected}, given {given}",
      .stackOverflow = "stack overflow",
      .outOfMemory = "out of memory",
  };

  std::multimap<size_t, ir::FunctionId> initializers;
  while (const std::optional<Agenda::Item> item = agenda_.takeDue(part))
    initializers.emplace(item->first, FunctionLowering::lowerInitializer(*this, item->second));

  showFieldsIfAny();
  if (ir::FunctionId first = literals.finish())
    module.initializers.push_back(first);
  for (auto [index, initializer] : initializers)
    module.initializers.push_back(initializer);
  settleProcedureIdentity(module);
  trimTests();
}

void ProgramLowering::showFieldsIfAny() {
  if (std::ranges::all_of(layouts_, [](const auto& entry) { return entry.first->labels.empty(); }))
    return;
  ir::Builder code(module, module.addFunction({.name = "records", .isLibrary = true}));
  code.primitive(ir::Primitive::ShowFields, {});
  code.ret(module.singleton(Kind::Unspecified));
  module.initializers.push_back(code.function());
}

/// A test for a record type lists all of its subtypes, of which the program may make few.
void ProgramLowering::trimTests() {
  if (families_.empty())
    return;
  SideTable<ir::LayoutId, bool> isMade;
  for (ir::ValueId value : module.values.ids())
    if (module[value].op == ir::Op::Make)
      isMade[module[value].layout()] = true;
  ir::Type unmade;
  for (const auto& [layout, id] : layouts_)
    if (!isMade[id])
      unmade = unmade | module.typeOf(id);
  for (ir::TestId id : module.tests.ids())
    if (const ir::Type rest = module[id] - unmade; !rest.isNone())
      module.tests[id] = rest;
}

ir::GlobalId ProgramLowering::globalOf(const Variable& variable) {
  ir::GlobalId& global = globals_[&variable];
  if (global)
    return global;
  agenda_.require(variable);
  if (piece_ == nullptr && variable.sharing == ir::Sharing::None)
    return global = module.globals.add({.name = std::string(variable.name)});

  // What `meta` defines exists only once, whichever stage has run it.
  const std::string prefix = isApart_ && variable.phase == 0 ? "apart " : "";
  auto& [name, linked] = *linkedGlobals_.try_emplace(prefix + variable.linkName()).first;
  if (piece_ != nullptr)
    piece_->noteGlobal(variable, name);
  if (!linked)
    linked = module.globals.add({.name = name, .sharing = variable.sharing});
  return global = linked;
}

ir::LayoutId ProgramLowering::layoutOf(const Layout& layout) {
  if (layout.kind == Kind::Pair)
    return module.pairLayout();
  if (layout.kind == Kind::Tuple)
    return module.tupleLayout(layout.fields.size());
  if (!layouts_.contains(&layout)) {
    const Layout* root = &layout;
    while (root->parent != nullptr)
      root = root->parent;
    addFamily(*root);
  }
  return layouts_.at(&layout);
}

/// Each layout is followed by those below it, which lets a test for them all be one for a range.
void ProgramLowering::addFamily(const Layout& layout) {
  // Layouts of pieces that agree in name are one type.
  const std::string name =
      layout.name + (piece_ != nullptr ? ' ' + std::to_string(layout.serial) : "");
  const ir::LayoutId id = module.addLayout(layout.kind, name, printedFormOf(layout), layout.fields);
  layouts_[&layout] = id;
  if (layout.parent != nullptr)
    std::ranges::copy(module[layouts_.at(layout.parent)].fields, module[id].fields.begin());
  for (const Layout* child : layout.children)
    addFamily(*child);
}

ir::FieldId ProgramLowering::fieldOf(const Layout& layout, size_t index) {
  return module[layoutOf(layout)].fields[index];
}

ir::Type ProgramLowering::typeOf(const ValueSet& set) {
  if (set.layout == nullptr)
    return set.kinds;
  if (set.layout->children.empty())
    return module.typeOf(layoutOf(*set.layout));

  ir::Type& family = families_[set.layout];
  if (family.isNone()) {
    family = module.typeOf(layoutOf(*set.layout));
    for (const Layout* child : set.layout->children)
      family = family | typeOf({.layout = child});
  }
  return family;
}

ir::Primitive ProgramLowering::primitiveFor(ir::Primitive primitive) const {
  const bool isDiverted = isApart_ && primitive == ir::Primitive::StandardOutputPort;
  return isDiverted ? ir::Primitive::StandardErrorPort : primitive;
}

void ProgramLowering::warn(Span span, std::string message) {
  if (warnedAbout_.insert(span).second)
    diagnostics_.warning(span, std::move(message));
}

} // namespace ingot::scheme
