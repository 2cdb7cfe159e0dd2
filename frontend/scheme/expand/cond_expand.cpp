// `cond-expand`, and the features that it can ask about. Requirements are matched by spelling,
// since they also come where nothing is bound yet.
#include "frontend/scheme/expand/expander.h"

#include <algorithm>

namespace ingot::scheme {
namespace {

std::vector<std::string> features(Expander& expander) {
  const std::string& architecture = expander.context.architecture;
  const std::string processor = architecture == "x86_64" ? "x86-64" : architecture;
  std::vector<std::string> names = {"r7rs",       "ingot",         "exact-closed", "exact-complex",
                                    "ieee-float", "full-unicode",  "ratios",       "posix",
                                    "unix",       "linux",         "gnu-linux",    processor,
                                    "lp64",       "little-endian", "syntax-case"};
  names.insert(names.end(),
               {"regexp-non-greedy", "regexp-look-around", "regexp-backrefs", "regexp-unicode"});
  for (const std::string& number : expander.files.builtinSrfis())
    names.push_back("srfi-" + number);
  return names;
}

bool holds(Expander& expander, const Syntax* requirement) {
  const Limits::Nesting nesting(expander.limits, requirement->span);
  expander.limits.spend(1, requirement->span);
  if (const Identifier* feature = requirement->identifier()) {
    const std::vector<std::string> names = features(expander);
    expander.limits.spend(names.size(), requirement->span);
    return std::ranges::count(names, feature->name) > 0;
  }

  auto partHolds = [&](const Syntax* part) { return holds(expander, part); };
  if (requirement->startsWith("and"))
    return std::ranges::all_of(itemsOf(requirement->cdr()), partHolds);
  if (requirement->startsWith("or"))
    return std::ranges::any_of(itemsOf(requirement->cdr()), partHolds);
  if (requirement->startsWith("not") && requirement->length == 2)
    return !partHolds(requirement->cdr()->car());
  if (requirement->startsWith("library") && requirement->length == 2) {
    expander.limits.spend(Limits::kFileCost, requirement->span);
    return expander.libraries.exists(requirement->cdr()->car());
  }
  reject(requirement->span,
         "expected a feature, (library name), (and ...), (or ...) or (not requirement)");
}

} // namespace

SyntaxList spliceCondExpand(Expander& expander, const Use& use) {
  for (const Syntax* clause : use.operands) {
    const Syntax* requirement = use.list(clause, 1).front();
    if (requirement->isNamed("else") || holds(expander, requirement))
      return itemsOf(clause->cdr());
  }
  return {};
}

Expression* expandFeatures(Expander& expander, const Use& use) {
  SyntaxList names;
  for (const std::string& feature : features(expander))
    names.push_back(expander.syntax.identifier(expander.syntax.intern(feature), use.span));
  return expander.core.add(use.span, Quotation{expander.syntax.list(names, use.span)});
}

} // namespace ingot::scheme
