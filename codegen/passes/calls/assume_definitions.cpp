// A global that evaluated code may write is in a box, so nothing is known of it. But most such
// globals are functions that are defined once and never again. Each of those gets a second, private
// global, and is used behind a test of the watch (see sharing.h):
//
//   %f = load .car &box        =>     %f = holds ? get_global $f : load .car &box
//   call %f(%x)                       holds ? call @f.assumed(%x) : call %f(%x)
//
// `@f.assumed` is a copy of `@f` in that form. It is called only while the watch holds, so
// `trustDefinitions` can take most of its tests away. `@f` itself stays for after a redefinition,
// and until then passes its calls on to the copy. A statement with a loop is copied likewise.
#include "codegen/analysis/function_uses.h"
#include "codegen/analysis/queries.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/tools/copier.h"
#include "codegen/passes/tools/rewriting.h"
#include "frontend/ir/sharing.h"

#include <algorithm>
#include <map>

namespace ingot::passes {
namespace {

using namespace ir;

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
      definition.global = module_.globals.add({.name = module_[definition.function].name});
      if (readsDefinitions(definition.function))
        copy(definition.function);
    }
    for (FunctionId initializer : module_.initializers)
      if (makesClosures(initializer) && !setsGlobals(initializer) && readsDefinitions(initializer))
        copy(initializer);

    for (FunctionId function : module_.liveFunctions())
      if (!isForAfterwards_[function])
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
    FunctionId function;
    GlobalId global;
  };

  /// The boxes that the program itself writes in one place, with a function that captures nothing.
  void findDefinitions() {
    std::map<ValueId, std::vector<ValueId>> stores;
    for (ValueId box : boxesOfGlobals(module_))
      stores[box] = {};
    if (stores.empty())
      return;
    analysis::forEachInstruction(module_, [&](ValueId value, const Instruction& instruction) {
      if (instruction.op == Op::Store && stores.contains(instruction.operands[0]))
        stores[instruction.operands[0]].push_back(value);
    });
    const analysis::FreeValues free = analysis::findFreeValues(module_);
    for (const auto& [box, found] : stores) {
      if (found.size() != 1)
        continue;
      const FunctionId function = analysis::functionNamedBy(module_, module_[found[0]].operands[1]);
      if (function && free[function].empty())
        definitions_[box] = {.store = found[0], .function = function};
    }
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

  bool makesClosures(FunctionId function) const { return familyOf(function).size() > 1; }

  bool readsDefinitions(FunctionId function) const {
    return holdsAny(function, [&](const Instruction& each) { return definitionReadBy(each); });
  }

  bool setsGlobals(FunctionId function) const {
    return holdsAny(function, [&](const Instruction& each) {
      return each.op == Op::SetGlobal || definesFunction(each);
    });
  }

  bool definesFunction(const Instruction& instruction) const {
    return instruction.op == Op::Store && definitions_.contains(instruction.operands[0]);
  }

  /// A definition must stay the only one.
  void copy(FunctionId function) {
    if (copies_.contains(function) ||
        holdsAny(function, [&](const Instruction& each) { return definesFunction(each); }))
      return;
    Copier copier(module_);
    copies_[function] = copier.copyFunction(function);
    copier.redirect();
    for (FunctionId member : familyOf(function))
      isForAfterwards_[member] = true;
  }

  ValueId emitIsRedefined(Builder& builder) const {
    return builder.is(builder.load(module_.carField(), watch_), Kind::False);
  }

  void assumeIn(FunctionId function) {
    const auto calleeOf = [&](const Instruction& call) {
      return call.op == Op::Call
                 ? definitionReadBy(module_[analysis::withoutAliases(module_, call.operands[0])])
                 : nullptr;
    };
    const auto isRead = [&](const Instruction& each) { return definitionReadBy(each); };
    const std::vector<ValueId> reads = analysis::selectBackwards(module_, function, isRead);
    for (ValueId call : analysis::selectBackwards(module_, function, calleeOf))
      assumeCallee(call, calleeOf(module_[call])->function);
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
    prependEntry(module_, original);
    const BlockId entry = module_[original].entry();
    const Instruction jump = module_[module_.terminatorOf(entry)];
    module_[entry].instructions.pop_back();

    // With no location, the frame that is left behind does not show in a backtrace.
    Builder builder(module_, entry, module_.sites.add({.function = original}));
    const Builder::Arms arms = builder.branch(emitIsRedefined(builder));
    builder.moveTo(arms.whenTrue);
    builder.jump(jump.targets[0], jump.operands);
    builder.moveTo(arms.whenFalse);
    std::vector<ValueId> operands = jump.operands;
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
  /// The originals of those, which run only after a redefinition.
  SideTable<FunctionId, bool> isForAfterwards_;
};

} // namespace

void assumeDefinitions(Module& module) {
  if (!module.isForDebugger)
    Assumer(module).run();
}

} // namespace ingot::passes
