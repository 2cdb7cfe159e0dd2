// The static argument transformation, applied at the call. The callee is copied into the caller as
// a nested function, without the parameters that receive known functions:
//
//   %even = closure @even                        %even = closure @even
//   call_known @filter(%even, %xs)       =>      %copy = closure @filter.1     ; uses %even
//                                                call_known @filter.1(%xs)
//
// Unlike inlining, this works for callees that are recursive or that create closures. Later passes
// inline the argument into the copy, and infer the copy's types for this caller alone.
#include "codegen/analysis/heat.h"
#include "codegen/analysis/queries.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/tools/copier.h"
#include "codegen/passes/tools/rewriting.h"

#include <algorithm>
#include <set>

namespace ingot::passes {
namespace {

using namespace ir;

// Budgets, in instructions.
constexpr size_t kMaxCalleeSize = 250;
/// The program may grow by this much, and by a quarter of its size.
constexpr size_t kBaseGrowth = 6000;
/// The share of that for copies of the user's functions within other copies, whose number can
/// multiply at each level.
constexpr size_t kNestedGrowthDivisor = 4;
/// How many functions an argument is followed through.
constexpr size_t kMaxDepth = 4;

/// A function and those that are nested in it.
struct Family {
  std::vector<FunctionId> members;
  std::vector<ValueId> calls;
  size_t size = 0;
};

class Specializer {
public:
  explicit Specializer(Module& module)
      : module_(module), isHot_(analysis::findHotFunctions(module)) {
    for (FunctionId function : module.liveFunctions())
      growth_ += analysis::sizeOf(module, function) / 4;
    nestedGrowth_ = growth_ / kNestedGrowthDivisor;
    for (TestId test : module.tests.ids())
      testedOrigins_.insert(module[test].origins().begin(), module[test].origins().end());
  }

  void run() {
    auto passesFunction = [&](const Instruction& call) {
      auto isFunction = [&](ValueId value) { return isKnownFunction(value); };
      return analysis::namesItsCallee(module_, call) &&
             std::ranges::any_of(std::span(call.operands).subspan(1), isFunction);
    };
    // The copies are added at the end, and so have their turn.
    for (FunctionId caller = {0}; caller.index < module_.functions.size(); ++caller.index) {
      if (!isHot_[caller] && copiedFrom_[caller].empty())
        continue;
      for (ValueId call : analysis::selectBackwards(module_, caller, passesFunction))
        trySpecialize(call);
    }
  }

private:
  bool isKnownFunction(ValueId value) const {
    return static_cast<bool>(analysis::functionNamedBy(module_, value));
  }

  /// Stops early if the family is too large to copy.
  Family familyOf(FunctionId function) const {
    Family family = {.members = {function}};
    for (size_t next = 0; next < family.members.size() && family.size <= kMaxCalleeSize; ++next) {
      FunctionId member = family.members[next];
      family.size += analysis::sizeOf(module_, member);
      analysis::forEachInstruction(module_, member, [&](ValueId value, const Instruction& inner) {
        if (inner.op == Op::Closure)
          family.members.push_back(inner.function());
        else if (inner.isCall())
          family.calls.push_back(value);
      });
    }
    return family;
  }

  bool isCallOf(FunctionId function, const Instruction& call) const {
    return analysis::namesItsCallee(module_, call) && call.function() == function;
  }

  /// Whether a function's calls of itself leave a parameter as it is, and it calls that parameter
  /// or passes it to another function that does.
  bool callsFixedParameter(FunctionId function, size_t position, size_t depth) {
    if (depth == kMaxDepth || !visited_.emplace(function, position, depth).second)
      return false;
    const Family family = familyOf(function);
    if (family.size > kMaxCalleeSize)
      return false;
    ValueId parameter = module_.parametersOf(function)[position];
    auto isParameter = [&](ValueId value) {
      return analysis::withoutAliases(module_, value) == parameter;
    };

    bool isCalled = false;
    for (ValueId value : family.calls) {
      const Instruction& call = module_[value];
      if (isCallOf(function, call)) {
        if (!isParameter(call.operands[1 + position]))
          return false;
        continue;
      }
      isCalled |= isParameter(call.operands[0]);
      for (size_t i = 1; i < call.operands.size() && !isCalled; ++i)
        isCalled = isParameter(call.operands[i]) && analysis::namesItsCallee(module_, call) &&
                   callsFixedParameter(call.function(), i - 1, depth + 1);
    }
    return isCalled;
  }

  bool canCopy(const Family& family, FunctionId caller) const {
    // A test for the closures of one function would not pass those of its copy.
    auto isTested = [&](FunctionId member) {
      return testedOrigins_.contains({module_[member].kind, member.index});
    };
    const std::vector<FunctionId>& outer = copiedFrom_[caller];
    return module_[family.members.front()].kind == Kind::Function && family.size <= growth_ &&
           std::ranges::none_of(std::span(family.members).subspan(1), isTested) &&
           std::ranges::count(family.members, caller) == 0 && outer.size() < kMaxDepth &&
           std::ranges::count(outer, family.members.front()) == 0;
  }

  void trySpecialize(ValueId value) {
    const Instruction& call = module_[value];
    std::vector<size_t> positions;
    for (size_t i = call.operands.size() - 1; i-- > 0;) {
      visited_.clear();
      if (isKnownFunction(call.operands[1 + i]) && callsFixedParameter(call.function(), i, 0))
        positions.push_back(i);
    }
    if (positions.empty())
      return;
    const FunctionId caller = module_.ownerOf(value);
    const Family family = familyOf(call.function());
    const bool isNested = !copiedFrom_[caller].empty() && !module_[call.function()].isLibrary;
    if (!canCopy(family, caller) || (isNested && family.size > nestedGrowth_))
      return;
    growth_ -= family.size;
    nestedGrowth_ -= isNested ? family.size : 0;
    specialize(value, positions);
  }

  /// `positions` are those of the parameters to remove, last first.
  void specialize(ValueId value, std::span<const size_t> positions) {
    const Instruction call = module_[value];
    Copier copier(module_);
    FunctionId copy = copier.copyFunction(call.function());
    ValueList& parameters = module_[module_[copy].entry()].parameters;
    for (size_t position : positions) {
      copier.substitute(module_.parametersOf(call.function())[position],
                        call.operands[1 + position]);
      parameters.erase(parameters.begin() + position);
    }
    copier.redirect();
    module_[copy].arity = {.required = static_cast<uint32_t>(parameters.size())};

    ValueId closure = insertBefore(
        module_, value, {.op = Op::Closure, .immediate = copy.index, .type = module_.typeOf(copy)});
    Family family = familyOf(copy);
    family.calls.push_back(value);
    for (ValueId id : family.calls) {
      Instruction& redirected = module_[id];
      if (!isCallOf(call.function(), redirected))
        continue;
      redirected.immediate = copy.index;
      redirected.operands[0] = closure;
      for (size_t position : positions)
        redirected.operands.erase(redirected.operands.begin() + 1 + position);
    }

    std::vector<FunctionId> originals = copiedFrom_[module_.ownerOf(value)];
    originals.push_back(call.function());
    for (FunctionId member : family.members)
      copiedFrom_[member] = originals;
  }

  Module& module_;
  const SideTable<FunctionId, bool> isHot_;
  size_t growth_ = kBaseGrowth;
  size_t nestedGrowth_;
  std::set<Origin> testedOrigins_;
  /// The parameters that the current search has been through, and at what depths.
  std::set<std::tuple<FunctionId, size_t, size_t>> visited_;
  /// For a function in a copy, the originals of all the copies around it.
  SideTable<FunctionId, std::vector<FunctionId>> copiedFrom_;
};

} // namespace

void specializeCalls(Module& module) {
  Specializer(module).run();
  removeDeadCode(module);
}

} // namespace ingot::passes
