// A global that evaluated code may write is in a box, so nothing is known of it. But most such
// globals are functions that are defined once and never again. Each of those gets a second, private
// global, and is used behind a test of the watch (see sharing.h):
//
//   %f = load .car &box        =>     %f = holds ? get_global $f : load .car &box
//   call %f(%x)                       holds ? call @f.assumed(%x) : call %f(%x)
//
// `@f.assumed` is a copy of `@f` in that form. It is called only while the watch holds, so
// `trustDefinitions` can take most of its tests away. `@f` itself stays for after a redefinition,
// and until then passes its calls on to the copy. Any other function holds both versions of its
// body, and starts by choosing one.
//
// Other data is not assumed, since a loaded file of settings is there to change it. But masks and
// large moduli are, because arithmetic in words depends on them.
#include "codegen/analysis/function_uses.h"
#include "codegen/analysis/queries.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/tools/copier.h"
#include "codegen/passes/tools/rewriting.h"
#include "frontend/ir/primitive.h"
#include "frontend/ir/sharing.h"

#include <algorithm>
#include <map>
#include <set>

namespace ingot::passes {
namespace {

using namespace ir;

/// A modulus among these may well be a size that the user sets.
constexpr Range kSettings = {0, 1 << 30};

/// In functions, with those that are nested. Each level of nesting is one more copy.
constexpr size_t kLargestForkedFamily = 8;

class Assumer {
public:
  explicit Assumer(Module& module) : module_(module) {}

  void run() {
    findDefinitions();
    if (definitions_.empty())
      return;
    watch_ = module_.addConstant(
        {.kind = Kind::Pair, .elements = {module_.boolean(true), module_.absent()}});

    for (auto& [box, definition] : definitions_) {
      module_.constants[module_[box].constant()].elements.back() = watch_;
      definition.global = module_.globals.add({.name = "assumed"});
      if (definition.function && !copies_.contains(definition.function) &&
          mayBeCopied(definition.function))
        copy(definition.function);
    }
    for (FunctionId function : module_.liveFunctions())
      if (isWorthForking(function))
        fork(function);

    for (FunctionId function : module_.liveFunctions())
      assumeIn(function);
    for (const Definition& definition : std::views::values(definitions_))
      insertBefore(module_, definition.store,
                   {.op = Op::SetGlobal,
                    .immediate = definition.global.index,
                    .operands = {module_[definition.store].operands[1]},
                    .type = Kind::Unspecified});
    for (auto [original, assumed] : copies_)
      passCallsOn(original, assumed);
  }

private:
  struct Definition {
    ValueId store;
    /// None for a number.
    FunctionId function;
    GlobalId global;
  };

  /// Of the boxes that the program itself writes in one place.
  void findDefinitions() {
    std::map<ValueId, std::vector<ValueId>> stores;
    for (ValueId box : boxesOfGlobals(module_))
      stores[box] = {};
    if (stores.empty())
      return;
    std::set<ValueId> reducers;
    analysis::forEachInstruction(module_, [&](ValueId value, const Instruction& instruction) {
      if (instruction.op == Op::Store && stores.contains(instruction.operands[0]))
        stores[instruction.operands[0]].push_back(value);
      if (instruction.is(Primitive::IntegerAnd) || instruction.is(Primitive::NumberModulo))
        reducers.insert(objectReadFor(instruction.operands[1]));
      if (instruction.is(Primitive::IntegerAnd))
        reducers.insert(objectReadFor(instruction.operands[0]));
    });
    const analysis::FreeValues free = analysis::findFreeValues(module_);
    for (const auto& [box, found] : stores) {
      if (found.size() != 1)
        continue;
      const ValueId value = module_[found[0]].operands[1];
      const FunctionId function = analysis::functionNamedBy(module_, value);
      const bool isWide =
          module_[value].type.is(Kind::Bignum) ||
          (reducers.contains(box) && !Type(kSettings).contains(module_[value].type));
      if (function ? free[function].empty() : isWide)
        definitions_[box] = {.store = found[0], .function = function};
    }
  }

  ValueId objectReadFor(ValueId value) const {
    const Instruction& read = module_[analysis::withoutAliases(module_, value)];
    return read.op == Op::Load ? read.operands[0] : ValueId();
  }

  /// Null unless the instruction reads one of those boxes.
  const Definition* definitionReadBy(const Instruction& read) const {
    if (read.op != Op::Load)
      return nullptr;
    const auto found = definitions_.find(read.operands[0]);
    return found == definitions_.end() ? nullptr : &found->second;
  }

  /// The function, and those that it makes closures of, to any depth.
  std::vector<FunctionId> familyOf(FunctionId function) const {
    std::vector<FunctionId> family = {function};
    for (size_t next = 0; next < family.size(); ++next)
      analysis::forEachInstruction(module_, family[next], [&](ValueId, const Instruction& each) {
        if (each.op == Op::Closure)
          family.push_back(each.function());
      });
    return family;
  }

  bool holdsAny(FunctionId function, auto predicate) const {
    return std::ranges::any_of(familyOf(function), [&](FunctionId member) {
      return !analysis::selectBackwards(module_, member, predicate).empty();
    });
  }

  bool readsDefinitions(FunctionId function) const {
    return holdsAny(function, [&](const Instruction& each) { return definitionReadBy(each); });
  }

  /// A definition must stay the only one.
  bool mayBeCopied(FunctionId function) const {
    const auto defines = [&](const Instruction& each) {
      return each.op == Op::Store && definitions_.contains(each.operands[0]);
    };
    return !holdsAny(function, defines) && readsDefinitions(function);
  }

  bool isWorthForking(FunctionId function) const {
    if (isForAfterwards_[module_[function].entry()] || isAssumed_[function])
      return false;
    const size_t family = familyOf(function).size();
    const auto setsGlobal = [](const Instruction& each) { return each.op == Op::SetGlobal; };
    const bool fits = std::ranges::count(module_.initializers, function) > 0
                          ? family > 1 && !holdsAny(function, setsGlobal)
                          : family <= kLargestForkedFamily;
    return fits && mayBeCopied(function);
  }

  /// These blocks, and the functions that they make, are left as they are.
  void keepForAfterwards(std::span<const BlockId> blocks) {
    for (BlockId block : blocks) {
      isForAfterwards_[block] = true;
      for (ValueId value : module_[block].instructions)
        if (module_[value].op == Op::Closure)
          keepForAfterwards(module_[module_[value].function()].blocks);
    }
  }

  void copy(FunctionId function) {
    Copier copier(module_);
    const FunctionId assumed = copies_[function] = copier.copyFunction(function);
    copier.redirect();
    isAssumed_[assumed] = true;
    keepForAfterwards(module_[function].blocks);
  }

  void fork(FunctionId function) {
    const std::vector<BlockId> blocks = module_[function].blocks;
    Copier copier(module_);
    const std::vector<BlockId> twins = copier.copyBlocks(blocks, function);
    copier.redirect();
    keepForAfterwards(twins);
    Builder builder = startWithTest(function, twins.front());
    builder.jump(blocks.front(), module_.parametersOf(function));
    orderBlocks(module_, function);
  }

  /// Gives a function an entry that goes to `afterwards` if the watch is broken. The caller writes
  /// the other arm.
  Builder startWithTest(FunctionId function, BlockId afterwards) {
    prependEntry(module_, function);
    module_[module_[function].entry()].instructions.pop_back();
    Builder builder(module_, module_[function].entry(), module_.sites.add({.function = function}));
    const Builder::Arms arms = builder.branch(emitIsRedefined(builder));
    builder.moveTo(arms.whenTrue);
    builder.jump(afterwards, module_.parametersOf(function));
    builder.moveTo(arms.whenFalse);
    return builder;
  }

  ValueId emitIsRedefined(Builder& builder) const {
    return builder.is(builder.load(module_.carField(), watch_), Kind::False);
  }

  void assumeIn(FunctionId function) {
    const auto calleeOf = [&](const Instruction& call) {
      const auto found =
          definitions_.find(call.op == Op::Call ? objectReadFor(call.operands[0]) : ValueId());
      return found == definitions_.end() ? FunctionId() : found->second.function;
    };
    const auto isCall = [&](const Instruction& each) {
      return !isForAfterwards_[each.block] && calleeOf(each);
    };
    const auto isRead = [&](const Instruction& each) {
      return !isForAfterwards_[each.block] && definitionReadBy(each);
    };
    const std::vector<ValueId> reads = analysis::selectBackwards(module_, function, isRead);
    for (ValueId call : analysis::selectBackwards(module_, function, isCall))
      assumeCallee(call, calleeOf(module_[call]));
    for (ValueId read : reads)
      assumeValue(read, definitionReadBy(module_[read])->global);
    orderBlocks(module_, function);
  }

  /// If the watch holds now, it held when the callee was read.
  void assumeCallee(ValueId call, FunctionId callee) {
    Expansion expansion(module_, call);
    Builder& builder = expansion.builder();
    expansion.yieldIf(emitIsRedefined(builder),
                      [&] { return builder.append(expansion.original()); });
    Instruction direct = expansion.original();
    if (copies_.contains(callee))
      direct.operands[0] = module_.staticClosure(copies_[callee]);
    else
      direct.operands[0] = builder.narrow(direct.operands[0], module_.typeOf(callee));
    expansion.yield(builder.append(std::move(direct)));
  }

  void assumeValue(ValueId read, GlobalId global) {
    Expansion expansion(module_, read);
    Builder& builder = expansion.builder();
    expansion.yieldIf(emitIsRedefined(builder),
                      [&] { return builder.append(expansion.original()); });
    expansion.yield(builder.getGlobal(global));
  }

  void passCallsOn(FunctionId original, FunctionId assumed) {
    Builder builder = startWithTest(original, module_[original].entry());
    ValueList operands = module_.parametersOf(original);
    operands.insert(operands.begin(), module_.staticClosure(assumed));
    builder.ret(builder.append({.op = Op::CallKnown,
                                .frame = Frame::Replaced,
                                .immediate = assumed.index,
                                .operands = std::move(operands)}));
    orderBlocks(module_, original);
  }

  Module& module_;
  /// By the box.
  std::map<ValueId, Definition> definitions_;
  ValueId watch_;
  std::map<FunctionId, FunctionId> copies_;
  SideTable<FunctionId, bool> isAssumed_;
  /// The blocks that run only after a redefinition.
  SideTable<BlockId, bool> isForAfterwards_;
};

} // namespace

void assumeDefinitions(Module& module) {
  if (!module.isForDebugger)
    Assumer(module).run();
}

} // namespace ingot::passes
