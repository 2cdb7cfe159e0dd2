#include "frontend/jellyfish/facts.h"

#include <utility>

namespace ingot::jellyfish {

const NameFacts& Facts::operator[](std::string_view name) const {
  static constexpr NameFacts kUnused;
  const auto found = names_.find(name);
  return found == names_.end() ? kUnused : found->second;
}

bool Facts::evaluatesBindings() const {
  return evaluates_ && ((*this)[Builtin::Define].isValue || (*this)[Builtin::Lambda].isValue);
}

void Facts::raise(bool& flag) {
  hasChanged_ |= !std::exchange(flag, true);
}

void Facts::noteBinding(std::string_view name, const std::optional<FunctionForm>& function) {
  NameFacts& facts = entry(name);
  if (!facts.isBound) {
    raise(facts.isBound);
    if (!findBuiltin(name))
      facts.soleFunction = function;
  } else if (facts.soleFunction && (!function || function->key() != facts.soleFunction->key())) {
    facts.soleFunction.reset();
    hasChanged_ = true;
  }
}

void Facts::noteDefinition(std::string_view name, const std::optional<FunctionForm>& function) {
  noteBinding(name, function);
  raise(entry(name).isDefined);
}

bool Facts::settle() {
  for (auto& [name, facts] : names_) {
    if (!evaluates_ || !facts.isQuoted)
      continue;
    raise(facts.isValue);
    if (evaluatesBindings())
      noteBinding(name);
    if ((*this)[Builtin::Define].isValue)
      raise(facts.isVolatile);
  }
  if (evaluates_ && (*this)[Builtin::Symbols].isValue)
    noteListing();
  return !std::exchange(hasChanged_, false);
}

} // namespace ingot::jellyfish
