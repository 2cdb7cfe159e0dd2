#include "codegen/analysis/queries.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/tools/rewriting.h"

namespace ingot::passes {
namespace {

using namespace ir;

/// Beyond this many callees, testing for each is slower than one indirect call.
constexpr size_t kMaxTestedCallees = 3;

struct Callee {
  Origin origin;
  FunctionId function;
};

class Resolver {
public:
  explicit Resolver(Module& module) : module_(module) {}

  void run() {
    SideTable<FunctionId, ValueList> unknownCalls;
    analysis::forEachInstruction(module_, [&](ValueId value, const Instruction& instruction) {
      if (instruction.op == Op::Closure)
        isNested_[instruction.function()] = true;
      else if (instruction.op == Op::Call)
        unknownCalls[module_.ownerOf(value)].push_back(value);
    });
    for (FunctionId function : module_.liveFunctions()) {
      const size_t blocksBefore = module_[function].blocks.size();
      for (ValueId call : std::views::reverse(unknownCalls[function]))
        resolve(call);
      if (module_[function].blocks.size() > blocksBefore)
        orderBlocks(module_, function);
    }
  }

private:
  /// Empty unless they are all known.
  std::vector<Callee> calleesOf(const Type& type) const {
    if (type.wholeKinds().intersects(kCallables))
      return {};
    std::vector<Callee> callees;
    for (Origin origin : type.origins()) {
      if (!kCallables.contains(origin.kind))
        continue;
      FunctionId function = {origin.index};
      if (origin.kind == Kind::Class)
        function = module_[ClassId{origin.index}].constructor;
      if (!function)
        return {};
      if (!module_[function].isRemoved())
        callees.push_back({origin, function});
    }
    return callees;
  }

  void resolve(ValueId id) {
    Instruction& call = module_[id];
    std::vector<Callee> callees = calleesOf(module_[call.operands[0]].type);
    if (callees.empty() || callees.size() > kMaxTestedCallees)
      return;
    size_t calleeCount = callees.size();
    std::erase_if(callees, [&](const Callee& callee) {
      return !module_[callee.function].arity.accepts(call.operands.size() - 1);
    });
    if (callees.empty()) {
      call.frame = Frame::Kept; // It will fail, and the error should show this call.
      noteChange(module_, module_.ownerOf(id));
      return;
    }

    Expansion expansion(module_, id);
    Builder& builder = expansion.builder();
    bool areAllAccepted = callees.size() == calleeCount;
    for (const Callee& callee : std::span(callees).first(callees.size() - (areAllAccepted ? 1 : 0)))
      expansion.yieldIf(builder.is(expansion.original().operands[0], callee.origin),
                        [&] { return callKnown(builder, expansion.original(), callee.function); });
    expansion.yield(areAllAccepted
                        ? callKnown(builder, expansion.original(), callees.back().function)
                        : builder.append(expansion.original()));
  }

  ValueId callKnown(Builder& builder, Instruction call, FunctionId function) {
    ValueList& operands = call.operands;
    if (!isNested_[function])
      operands[0] = module_.staticClosure(function);

    const Arity& arity = module_[function].arity;
    size_t fixedEnd = 1 + arity.fixed();
    // Only a library can pass absent on, so the test for an optional argument can fold.
    if (!module_[module_[call.site].function].isLibrary)
      for (size_t i = 1 + arity.required; i < std::min(operands.size(), fixedEnd); ++i)
        operands[i] = builder.narrow(operands[i], Type::anyBut(Kind::Absent));

    ValueId surplus = module_.singleton(Kind::EmptyList);
    for (; arity.surplus == Surplus::Listed && operands.size() > fixedEnd; operands.pop_back())
      surplus = builder.make(module_.pairLayout(), {operands.back(), surplus});
    operands.resize(fixedEnd, module_.absent());
    if (arity.surplus == Surplus::Listed)
      operands.push_back(surplus);

    call.op = Op::CallKnown;
    call.immediate = function.index;
    return builder.append(std::move(call));
  }

  Module& module_;
  SideTable<FunctionId, bool> isNested_;
};

} // namespace

void findKnownCalls(Module& module) {
  Resolver(module).run();
}

} // namespace ingot::passes
