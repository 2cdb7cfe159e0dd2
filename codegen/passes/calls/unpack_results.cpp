// A function that always returns a new tuple of one size returns its first item instead, and leaves
// the others in globals. Each caller reads them at once and makes the tuple itself, where scalar
// replacement can remove it. Unlike a tuple's items, the globals have types of their own.
//
// Functions that are joined by tail calls share their globals, so those calls stay as they are.
#include "codegen/analysis/components.h"
#include "codegen/analysis/function_uses.h"
#include "codegen/analysis/queries.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/tools/rewriting.h"

#include <algorithm>

namespace ingot::passes {
namespace {

using namespace ir;

constexpr size_t kMaxItems = 8;

class Unpacker {
public:
  explicit Unpacker(Module& module) : module_(module), uses_(analysis::findFunctionUses(module)) {}

  void run() {
    analysis::Graph joined(module_.functions.size());
    for (FunctionId function : module_.liveFunctions()) {
      if (!tupleReturnedBy(function))
        continue;
      for (ValueId call : uses_[function].calls) {
        FunctionId caller = module_.ownerOf(call);
        if (module_[call].isTailCall() && tupleReturnedBy(caller)) {
          joined[function.index].push_back(caller.index);
          joined[caller.index].push_back(function.index);
        }
      }
    }
    for (const std::vector<uint32_t>& indices : analysis::componentsOf(joined)) {
      std::vector<FunctionId> group;
      group.reserve(indices.size());
      for (uint32_t index : indices)
        group.push_back({index});
      if (std::ranges::all_of(group, [&](FunctionId member) { return canUnpack(member); }))
        groups_.push_back(std::move(group));
    }
    for (const std::vector<FunctionId>& group : groups_)
      unpack(group);
    for (FunctionId function : module_.liveFunctions())
      orderBlocks(module_, function);
  }

private:
  /// None unless every call of the function is known.
  LayoutId tupleReturnedBy(FunctionId function) const {
    std::optional<Origin> origin = module_[function].resultType.soleOrigin();
    if (!origin || origin->kind != Kind::Tuple || uses_[function].isValue ||
        uses_[function].calls.empty())
      return {};
    size_t size = module_[LayoutId{origin->index}].fields.size();
    return size > 0 && size <= kMaxItems ? LayoutId{origin->index} : LayoutId();
  }

  std::vector<ValueId> returnsOf(FunctionId function) const {
    return analysis::selectBackwards(module_, function, [](const Instruction& instruction) {
      return instruction.op == Op::Return;
    });
  }

  bool canUnpack(FunctionId function) const {
    LayoutId layout = tupleReturnedBy(function);
    return layout && std::ranges::all_of(returnsOf(function), [&](ValueId exit) {
             const Instruction& result = module_[module_[exit].operands[0]];
             if (result.isTailCall())
               return result.op == Op::CallKnown && tupleReturnedBy(result.function()) == layout;
             return result.op == Op::Make && result.layout() == layout;
           });
  }

  /// Where one of the items after the first is passed.
  struct Carrier {
    GlobalId global;
    /// Whether it must be cleared, so as not to keep data alive.
    bool holdsData = false;
  };

  void unpack(std::span<const FunctionId> group) {
    LayoutId layout = tupleReturnedBy(group.front());
    std::vector<Carrier> carriers;
    while (1 + carriers.size() < module_[layout].fields.size())
      carriers.push_back({module_.globals.add(
          {.name = module_[group.front()].name + ".result", .isSetBeforeUse = true})});

    for (FunctionId function : group)
      for (ValueId exit : returnsOf(function))
        passItems(exit, carriers);
    for (FunctionId function : group) {
      module_[function].resultType = Type::any();
      for (ValueId call : uses_[function].calls) {
        if (module_[call].isTailCall() && std::ranges::count(group, module_.ownerOf(call)) > 0)
          module_[call].type = Type::any();
        else
          receiveItems(call, layout, carriers);
      }
    }
  }

  void passItems(ValueId exit, std::span<Carrier> carriers) {
    const Instruction& tuple = module_[module_[exit].operands[0]];
    if (tuple.isTailCall())
      return;
    for (size_t i = 0; i < carriers.size(); ++i) {
      const Instruction& item = module_[tuple.operands[1 + i]];
      carriers[i].holdsData |= analysis::mayBeMovable(item) && !item.type.is(kNumbers);
      insertBefore(module_, exit,
                   {.op = Op::SetGlobal,
                    .immediate = carriers[i].global.index,
                    .operands = {tuple.operands[1 + i]},
                    .type = Kind::Unspecified});
    }
    module_[exit].operands = {tuple.operands[0]};
  }

  void receiveItems(ValueId value, LayoutId layout, std::span<const Carrier> carriers) {
    Expansion expansion(module_, value);
    Builder& builder = expansion.builder();
    Instruction call = expansion.original();
    call.frame = Frame::Kept;
    call.type = Type::any();
    std::vector<ValueId> items = {builder.append(std::move(call))};
    for (const Carrier& carrier : carriers) {
      items.push_back(
          builder.narrow(builder.getGlobal(carrier.global), Type::anyBut(Kind::Absent)));
      if (carrier.holdsData)
        builder.setGlobal(carrier.global, module_.absent());
    }
    expansion.yield(builder.make(layout, items));
  }

  Module& module_;
  const analysis::FunctionUses uses_;
  std::vector<std::vector<FunctionId>> groups_;
};

} // namespace

void unpackResults(Module& module) {
  Unpacker(module).run();
}

} // namespace ingot::passes
