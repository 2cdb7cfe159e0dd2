#include "frontend/scheme/lower/short_lists.h"

#include "frontend/scheme/expand/environment.h"

#include <algorithm>
#include <map>

namespace ingot::scheme {
namespace {

constexpr size_t kLongestShortList = 8;
/// How many expressions may be looked at for one call.
constexpr int kMeasuringEffort = 200;

struct Walker {
  std::string_view library;
  std::string_view name;
  ListWalk walk;
};

constexpr std::array kWalkers = {
    Walker{"(ingot control)", "apply", ListWalk::Apply},
    Walker{"(ingot lists)", "map", ListWalk::Map},
    Walker{"(ingot lists)", "for-each", ListWalk::ForEach},
};

/// Null unless the call is of one of those, with a procedure and some lists.
const Walker* walkerOf(const Call& call) {
  const auto* reference = call.callee->as<Reference>();
  if (reference == nullptr || !reference->variable->isInline || !knownLambda(*call.callee) ||
      call.arguments.size() < 2)
    return nullptr;
  const Variable& variable = *reference->variable;
  const auto* walker = std::ranges::find(kWalkers, variable.name, &Walker::name);
  return walker != kWalkers.end() && variable.home->name == walker->library ? walker : nullptr;
}

/// Finds the lengths of lists that only the value of an expression leads to.
class ListMeasurer {
public:
  using Length = std::optional<size_t>;
  /// Of the parameters of a procedure that is being looked through.
  using Lengths = std::map<const Variable*, Length>;

  Length ofShortest(std::span<Expression* const> lists, const Lengths& parameters) {
    size_t shortest = SIZE_MAX;
    for (const Expression* list : lists) {
      const Length length = of(*list, parameters);
      if (!length)
        return std::nullopt;
      shortest = std::min(shortest, *length);
    }
    return shortest;
  }

private:
  Length of(const Expression& expression, const Lengths& parameters) {
    if (--effort_ < 0)
      return std::nullopt;
    if (const auto* quotation = expression.as<Quotation>())
      return quotation->datum->isNull() ? Length(0) : std::nullopt;
    if (const auto* singleton = expression.as<Singleton>())
      return singleton->kind == Kind::EmptyList ? Length(0) : std::nullopt;
    if (const auto* let = expression.as<Let>())
      return of(*let->body, parameters);
    if (const auto* call = expression.as<Call>())
      return ofResult(*call, parameters);
    if (const auto* reference = expression.as<Reference>())
      return ofVariable(*reference->variable, parameters);
    const auto* make = expression.as<Make>();
    if (make == nullptr || make->layout->kind != Kind::Pair)
      return std::nullopt;
    const Length rest = of(*make->fields[kCdrField], parameters);
    return rest ? Length(*rest + 1) : std::nullopt;
  }

  /// A variable that is used twice could have its list changed. So could one whose use is in a
  /// procedure that has other callers.
  Length ofVariable(const Variable& variable, const Lengths& parameters) {
    if (variable.isGlobal || variable.useCount != 1 || variable.needsCell())
      return std::nullopt;
    if (const auto found = parameters.find(&variable); found != parameters.end())
      return found->second;
    return depth_ == 0 && variable.initialValue != nullptr ? of(*variable.initialValue, parameters)
                                                           : std::nullopt;
  }

  Length ofResult(const Call& call, const Lengths& parameters) {
    if (const Walker* walker = walkerOf(call); walker != nullptr && walker->walk == ListWalk::Map)
      return ofShortest(std::span(call.arguments).subspan(1), parameters);
    const Lambda* lambda = knownLambda(*call.callee);
    const Clause* clause = lambda != nullptr ? lambda->clauseFor(call.arguments.size()) : nullptr;
    if (clause == nullptr || clause->body == nullptr)
      return std::nullopt;

    const Formals& formals = clause->formals;
    Lengths passed;
    for (size_t i = 0; i < formals.required.size(); ++i)
      passed[formals.required[i]] = of(*call.arguments[i], parameters);
    if (formals.rest != nullptr && formals.optional.empty())
      passed[formals.rest] = call.arguments.size() - formals.required.size();
    ++depth_;
    const Length length = of(*clause->body, passed);
    --depth_;
    return length;
  }

  int effort_ = kMeasuringEffort;
  /// How many procedures are being looked through.
  int depth_ = 0;
};

} // namespace

std::optional<ShortListCall> asShortListCall(const Call& call) {
  const Walker* walker = walkerOf(call);
  if (walker == nullptr)
    return std::nullopt;
  const size_t listCount = walker->walk == ListWalk::Apply ? 1 : call.arguments.size() - 1;
  const std::optional<size_t> length =
      ListMeasurer().ofShortest(std::span(call.arguments).last(listCount), {});
  if (!length || *length > kLongestShortList)
    return std::nullopt;
  return ShortListCall{walker->walk, walker->name, *length};
}

} // namespace ingot::scheme
