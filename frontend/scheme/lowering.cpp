#include "frontend/scheme/lowering.h"

#include "frontend/scheme/function_lowering.h"

#include <map>

namespace ingot::scheme {

void ProgramLowering::lower(std::span<const TopLevelForm> forms) {
  for (size_t i = 0; i < forms.size(); ++i) {
    if (forms[i].isOptional)
      definitions_[forms[i].variable].push_back(i);
    else
      needed_.push_back(i);
  }

  std::map<size_t, ir::FunctionId> initializers;
  while (initializers.size() < needed_.size()) {
    const size_t index = needed_[initializers.size()];
    initializers[index] = FunctionLowering::lowerInitializer(*this, forms[index]);
  }

  if (ir::FunctionId first = literals.finish())
    module.initializers.push_back(first);
  for (auto [index, initializer] : initializers)
    module.initializers.push_back(initializer);
}

ir::GlobalId ProgramLowering::globalOf(const Variable& variable) {
  ir::GlobalId& global = globals_[&variable];
  if (!global) {
    global = module.globals.add({.name = std::string(variable.name)});
    const std::vector<size_t>& definitions = definitions_[&variable];
    needed_.insert(needed_.end(), definitions.begin(), definitions.end());
  }
  return global;
}

ir::LayoutId ProgramLowering::layoutOf(const Layout& layout) {
  if (layout.kind == Kind::Pair)
    return module.pairLayout();
  if (layout.kind == Kind::Tuple)
    return module.tupleLayout(layout.fields.size());
  ir::LayoutId& id = layouts_[&layout];
  if (!id)
    id = module.addLayout(layout.kind, layout.name, "#<" + layout.name + ">", layout.fields);
  return id;
}

ir::FieldId ProgramLowering::fieldOf(const Layout& layout, size_t index) {
  return module[layoutOf(layout)].fields[index];
}

ir::Type ProgramLowering::typeOf(const ValueSet& set) {
  return set.layout != nullptr ? module.typeOf(layoutOf(*set.layout)) : set.kinds;
}

void ProgramLowering::warn(Span span, std::string message) {
  if (warnedAbout_.insert(span).second)
    diagnostics_.warning(span, std::move(message));
}

} // namespace ingot::scheme
