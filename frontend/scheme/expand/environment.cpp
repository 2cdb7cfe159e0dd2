#include "frontend/scheme/expand/environment.h"

#include "frontend/support/odd_characters.h"

#include "frontend/scheme/expand/forms.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace ingot::scheme {
namespace {

constexpr size_t kLongestSuggestion = 64;

/// Counts insertions, deletions, replacements and swaps of neighbours.
size_t editDistance(std::string_view a, std::string_view b) {
  const size_t width = b.size() + 1;
  std::vector<size_t> table((a.size() + 1) * width);
  auto at = [&](size_t i, size_t j) -> size_t& { return table[(i * width) + j]; };
  for (size_t i = 0; i <= a.size(); ++i) {
    for (size_t j = 0; j <= b.size(); ++j) {
      if (i == 0 || j == 0) {
        at(i, j) = i + j;
        continue;
      }
      const size_t replacement = at(i - 1, j - 1) + (a[i - 1] == b[j - 1] ? 0 : 1);
      at(i, j) = std::min({at(i - 1, j) + 1, at(i, j - 1) + 1, replacement});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        at(i, j) = std::min(at(i, j), at(i - 2, j - 2) + 1);
    }
  }
  return table.back();
}

/// Looks in local scopes and ribs. Null if none of those binds it.
const Binding* findLocally(Identifier* identifier, const Scope& scope) {
  const std::vector<Identifier::Local>& locals = identifier->locals;
  const auto end = std::ranges::partition_point(
      locals, [&](const auto& local) { return local.scope <= scope.innermost; });
  const bool isLocal = end != locals.begin() && std::prev(end)->scope > scope.base;
  const Stamp stamp = isLocal ? std::prev(end)->scope : 0;

  for (const Rib* rib = scope.rib; rib != nullptr && rib->stamp > stamp; rib = rib->outer)
    if (const auto found = rib->bindings.find(identifier); found != rib->bindings.end())
      return &found->second;
  return isLocal ? &std::prev(end)->binding : nullptr;
}

enum class OnDemand : bool { Skip, Import };

std::optional<Resolution> lookUp(const Syntax* name, Scope scope, OnDemand onDemand) {
  while (true) {
    Identifier* identifier = name->identifier();
    if (const Binding* local = findLocally(identifier, scope))
      return Resolution{*local, identifier};

    TopLevel& topLevel = *scope.topLevel;
    if (onDemand == OnDemand::Import && topLevel.importOnDemand && name->renaming() == nullptr &&
        !topLevel.entries.contains(identifier))
      if (const std::optional<TopLevel::Entry> entry = topLevel.importOnDemand(name))
        topLevel.entries.emplace(identifier, *entry);

    if (const auto found = topLevel.entries.find(identifier); found != topLevel.entries.end()) {
      const TopLevel::Entry& entry = found->second;
      return Resolution{entry.binding, identifier, entry.isImported ? &topLevel : nullptr,
                        entry.isEveryday};
    }
    if (name->renaming() == nullptr)
      return std::nullopt;
    scope = name->renaming()->home;
    name = name->renaming()->original;
  }
}

} // namespace

void TopLevel::weighEntries() const {
  constexpr std::ptrdiff_t kSizeInTable = 2 * sizeof(Entry);
  region->weigh(std::ssize(entries) * kSizeInTable);
}

std::optional<Resolution> Environment::resolve(const Syntax* name, Scope scope) {
  return lookUp(name, scope, OnDemand::Import);
}

std::optional<Resolution> Environment::resolve(const Syntax* name) const {
  const std::optional<Resolution> found = resolve(name, scope_);
  for (const auto& [topLevel, original, replacement] : overrides_ | std::views::reverse)
    if (found && found->binding == original && topLevel == scope_.topLevel)
      return Resolution{replacement, found->identifier};
  return found;
}

TopLevel& Environment::homeOf(const Syntax* name) const {
  TopLevel* home = scope_.topLevel;
  for (; name->renaming() != nullptr; name = name->renaming()->original)
    home = name->renaming()->home.topLevel;
  return *home;
}

bool Environment::isKeyword(const Syntax* syntax, Form form) const {
  if (syntax->identifier() == nullptr)
    return false;
  std::optional<Resolution> found = lookUp(syntax, scope_, OnDemand::Skip);
  return found ? found->binding == Binding(form) : syntax->isNamed(infoOf(form).name);
}

bool Environment::meansTheSame(const Syntax* name, Scope scope, const Syntax* other,
                               Scope otherScope) {
  const bool isSpeltAlike = name->identifier()->name == other->identifier()->name;
  const OnDemand onDemand = isSpeltAlike ? OnDemand::Import : OnDemand::Skip;
  std::optional<Resolution> first = lookUp(name, scope, onDemand);
  std::optional<Resolution> second = lookUp(other, otherScope, onDemand);
  if (first && second)
    return first->binding == second->binding;
  return !first && !second && isSpeltAlike;
}

Rib* Environment::innermostRib() const {
  return scope_.rib != nullptr && scope_.rib->stamp == scope_.innermost ? scope_.rib : nullptr;
}

const Binding* Environment::findInInnermost(Identifier* identifier) const {
  if (const Rib* rib = innermostRib()) {
    const auto found = rib->bindings.find(identifier);
    return found != rib->bindings.end() ? &found->second : nullptr;
  }
  const std::vector<Identifier::Local>& locals = identifier->locals;
  const bool isBound = !locals.empty() && locals.back().scope == scope_.innermost;
  return isBound ? &locals.back().binding : nullptr;
}

void Environment::bind(const Syntax* name, Binding binding) {
  Identifier* identifier = name->identifier();
  if (const Binding* earlier = findInInnermost(identifier)) {
    SyntaxError error = {
        {.span = name->span, .message = "duplicate binding of " + inQuotes(identifier->name)}};
    if (Variable* const* first = std::get_if<Variable*>(earlier))
      error.diagnostic.note((*first)->span, "first bound here");
    throw std::move(error);
  }
  rebind(identifier, binding);
}

void Environment::rebind(Identifier* identifier, Binding binding) {
  if (Rib* rib = innermostRib()) {
    rib->bindings[identifier] = binding;
    return;
  }
  identifier->locals.push_back({scope_.innermost, binding});
  bound_.push_back(identifier);
}

Scope Environment::newScope() {
  Scope scope = scope_;
  scope.innermost = ++clock_;
  return scope;
}

Scope Environment::withRib(Region& region) {
  Scope scope = newScope();
  scope.rib = region.add(Rib{.outer = scope.rib, .stamp = scope.innermost});
  return scope;
}

std::optional<std::string_view> Environment::nearestName(std::string_view name) const {
  if (name.size() > kLongestSuggestion)
    return std::nullopt;
  const std::string typed = visiblePartOf(name);
  const size_t limit = std::min<size_t>(typed.size() / 3, 3);
  std::optional<std::pair<size_t, std::string_view>> best;
  auto consider = [&](std::string_view other) {
    const std::string seen = visiblePartOf(other);
    if (other == name || seen.size() > typed.size() + limit || typed.size() > seen.size() + limit)
      return;
    std::pair candidate(editDistance(typed, seen), other);
    if (candidate.first <= limit && (!best || candidate < *best))
      best = candidate;
  };
  for (const Identifier* identifier : bound_)
    consider(identifier->name);
  for (const auto& [identifier, entry] : topLevel().entries)
    consider(identifier->name);
  return best ? std::optional(best->second) : std::nullopt;
}

Environment::Visit::Visit(Environment& environment, Scope scope)
    : environment_(environment), previous_(std::exchange(environment.scope_, scope)) {}

Environment::Visit::Visit(Environment& environment, TopLevel& topLevel)
    : Visit(environment, {&topLevel, environment.clock_, environment.clock_}) {}

Environment::Override::Override(Environment& environment, Binding original, Binding replacement)
    : environment_(environment) {
  environment.overrides_.push_back({environment.scope_.topLevel, original, replacement});
}

Environment::Local::Local(Environment& environment)
    : environment_(environment), visit_(environment, environment.newScope()),
      firstBound_(environment.bound_.size()) {}

Environment::Local::~Local() {
  for (auto& bound = environment_.bound_; bound.size() > firstBound_; bound.pop_back())
    bound.back()->locals.pop_back();
}

} // namespace ingot::scheme
