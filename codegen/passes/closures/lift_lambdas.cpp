// Johnsson's transformation. Captures are copied, which is sound because a value never changes: an
// assigned variable is captured as its cell.
#include "codegen/analysis/function_uses.h"
#include "codegen/analysis/queries.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/tools/rewriting.h"

namespace ingot::passes {
namespace {

using namespace ir;

/// Passing more than this at every call costs more than one closure.
constexpr size_t kMaxLiftedValues = 10;

class Lifter {
public:
  explicit Lifter(Module& module) : module_(module), uses_(analysis::findFunctionUses(module)) {}

  void run() {
    choose();
    for (FunctionId function : lifted_)
      addParameters(function);
    for (FunctionId function : lifted_)
      addArguments(function);
    analysis::forEachInstruction(module_, [&](ValueId value, Instruction& instruction) {
      for (ValueId& operand : instruction.operands)
        operand = nameIn(module_.ownerOf(value), operand);
    });

    Substitution substitution;
    for (FunctionId function : lifted_)
      substitution.replace(uses_[function].closure, module_.staticClosure(function));
    substitution.applyTo(module_);
  }

private:
  void choose() {
    for (FunctionId function : module_.liveFunctions()) {
      const analysis::FunctionUse& use = uses_[function];
      if (use.closure && !use.isValue)
        lifted_.push_back(function);
    }
    auto needsTooMany = [&](FunctionId function) {
      return free_[function].size() > kMaxLiftedValues;
    };
    do {
      SideTable<FunctionId, bool> isLifted;
      for (FunctionId function : lifted_)
        isLifted[function] = true;
      free_ = analysis::findFreeValues(module_, isLifted);
    } while (std::erase_if(lifted_, needsTooMany) > 0);
  }

  void addParameters(FunctionId id) {
    Function& function = module_[id];
    for (ValueId value : free_[id]) {
      ValueId parameter = module_.addParameter(function.entry(), module_[value].name);
      module_[parameter].type = module_[value].type;
      parameters_[id][value] = parameter;
    }
    function.arity = {.required = static_cast<uint32_t>(module_.parametersOf(id).size())};
  }

  void addArguments(FunctionId function) {
    for (ValueId call : uses_[function].calls) {
      ValueList& operands = module_[call].operands;
      operands.insert(operands.end(), free_[function].begin(), free_[function].end());
    }
  }

  /// The parameter that carries a value into the nearest lifted function, or else the value.
  ValueId nameIn(FunctionId function, ValueId value) const {
    FunctionId owner = module_.ownerOf(value);
    for (; owner && function != owner; function = module_.ownerOf(uses_[function].closure))
      if (auto found = parameters_[function].find(value); found != parameters_[function].end())
        return found->second;
    return value;
  }

  Module& module_;
  const analysis::FunctionUses uses_;
  std::vector<FunctionId> lifted_;
  analysis::FreeValues free_;
  SideTable<FunctionId, std::map<ValueId, ValueId>> parameters_;
};

} // namespace

void liftLambdas(Module& module) {
  Lifter(module).run();
}

} // namespace ingot::passes
