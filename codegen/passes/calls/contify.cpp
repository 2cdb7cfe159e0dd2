// A function that is only ever called, and whose calls all return to the same place, needs no frame
// (Fluet and Weeks, "Contification Using Dominators"). Two cases are found here, repeatedly: every
// call from outside is a tail call in one function, or there is only one such call. Inner loops
// that continue an outer one go first, which leaves the outer one with a single call.
#include "codegen/analysis/function_uses.h"
#include "codegen/analysis/queries.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/tools/rewriting.h"

#include <algorithm>
#include <utility>

namespace ingot::passes {
namespace {

using namespace ir;

/// LLVM's time grows faster than a function's size.
constexpr size_t kMaxMergedSize = 3000;
/// Moving a larger function that captures nothing gains too little to lose its name for.
constexpr size_t kMaxConstantFunctionSize = 150;
/// Nor does a larger initializer take any, or the parts of a program would become one function.
constexpr size_t kMaxGrowingInitializerSize = 300;

class Contifier {
public:
  explicit Contifier(Module& module) : module_(module), uses_(analysis::findFunctionUses(module)) {
    for (FunctionId initializer : module.initializers)
      isInitializer_[initializer] = true;
  }

  /// Returns whether it changed anything.
  bool run() {
    do {
      while (mergeAll(/*onlyTailCalled=*/true)) {
      }
    } while (mergeAll(/*onlyTailCalled=*/false));

    for (FunctionId function : module_.liveFunctions())
      introduceLoop(function);
    substitution_.applyTo(module_);
    return hasChanged_;
  }

private:
  bool mergeAll(bool onlyTailCalled) {
    bool changed = false;
    std::vector<FunctionId> functions = module_.liveFunctions();
    for (FunctionId function : std::views::reverse(functions))
      changed |= tryMerge(function, onlyTailCalled);
    return changed;
  }

  /// It is first asked for before the function is changed.
  size_t& sizeOf(FunctionId function) {
    if (sizes_[function] == 0)
      sizes_[function] = analysis::sizeOf(module_, function);
    return sizes_[function];
  }

  bool isSelfTailCall(ValueId call) const {
    return module_[call].isTailCall() && module_.ownerOf(call) == module_[call].function();
  }

  bool isWorthMoving(FunctionId constant, FunctionId host) {
    return sizeOf(constant) <= kMaxConstantFunctionSize &&
           (!isInitializer_[host] || sizeOf(host) <= kMaxGrowingInitializerSize);
  }

  bool tryMerge(FunctionId function, bool onlyTailCalled) {
    if (uses_[function].isValue)
      return false;
    std::vector<ValueId> calls = uses_[function].calls;
    std::erase_if(calls, [&](ValueId call) { return isSelfTailCall(call); });
    if (calls.empty())
      return false;

    FunctionId host = module_.ownerOf(calls.front());
    bool areTailCalls = std::ranges::all_of(calls, [&](ValueId call) {
      return module_[call].isTailCall() && module_.ownerOf(call) == host;
    });
    // An error in a library is reported at the user's call, so there must be only one.
    bool canShareSite = !module_[function].isLibrary || module_[host].isLibrary;
    bool returnsToOnePlace =
        calls.size() == 1 ? areTailCalls || !onlyTailCalled : areTailCalls && canShareSite;
    if (host == function || !returnsToOnePlace || sizeOf(host) + sizeOf(function) > kMaxMergedSize)
      return false;
    if (!uses_[function].closure && !isWorthMoving(function, host))
      return false;
    merge(function, host, calls);
    return true;
  }

  void jumpInstead(ValueId id, BlockId target) {
    const Instruction& call = module_[id];
    ValueList& instructions = module_[call.block].instructions;
    instructions.resize(instructions.size() - 2);
    Builder(module_, call.block, call.site)
        .jump(target, {call.operands.begin() + 1, call.operands.end()});
  }

  /// Makes the entry block the target of the function's tail calls to itself, if it has any.
  bool loopToEntry(FunctionId function) {
    return 0 < std::erase_if(uses_[function].calls, [&](ValueId call) {
             if (!isSelfTailCall(call))
               return false;
             module_[module_[function].entry()].name = module_.nameOf(module_[function].name);
             jumpInstead(call, module_[function].entry());
             return true;
           });
  }

  void merge(FunctionId function, FunctionId host, std::span<const ValueId> calls) {
    loopToEntry(function);
    std::vector<BlockId> body = std::exchange(module_[function].blocks, {});
    module_[body.front()].name = module_.nameOf(module_[function].name);
    for (BlockId block : body) {
      module_[block].function = host;
      module_[host].blocks.push_back(block);
    }
    Expansion(module_, calls.front()).enterBody(body);
    for (ValueId call : calls.subspan(1))
      jumpInstead(call, body.front());

    hasChanged_ = true;
    sizeOf(host) += sizeOf(function);
    if (ValueId closure = uses_[function].closure)
      substitution_.replace(closure, module_.absent());
  }

  void introduceLoop(FunctionId function) {
    if (!loopToEntry(function))
      return;
    prependEntry(module_, function);
    hasChanged_ = true;
  }

  Module& module_;
  analysis::FunctionUses uses_;
  SideTable<FunctionId, size_t> sizes_;
  SideTable<FunctionId, bool> isInitializer_;
  Substitution substitution_;
  bool hasChanged_ = false;
};

} // namespace

void contify(Module& module) {
  // What follows the call of a function that never returns has gone, with any closures made there.
  if (Contifier(module).run())
    removeDeadCode(module);
}

} // namespace ingot::passes
