#include "codegen/llvm/optimizer.h"

#include <llvm/Passes/PassBuilder.h>
#include <llvm/Transforms/IPO/AlwaysInliner.h>
#include <llvm/Transforms/Scalar/EarlyCSE.h>
#include <llvm/Transforms/Scalar/SimplifyCFG.h>

namespace ingot::backend {
namespace {

// Several of LLVM's passes take time that is quadratic in the size of a function. These budgets are
// in instructions, once the runtime is inlined.

/// A larger function is only tidied.
constexpr unsigned kOptimizerBudget = 30'000;
/// A larger function also gets the code generator's quickest methods.
constexpr unsigned kCodeGeneratorBudget = 60'000;

llvm::OptimizationLevel optimizationLevel(unsigned level) {
  if (level == 1)
    return llvm::OptimizationLevel::O1;
  return level == 2 ? llvm::OptimizationLevel::O2 : llvm::OptimizationLevel::O3;
}

class Optimizer {
public:
  Optimizer(llvm::TargetMachine& machine, unsigned level)
      : level_(optimizationLevel(level)), builder_(&machine, tuning(level), {}, &callbacks_) {
    callbacks_.registerShouldRunOptionalPassCallback(
        [](llvm::StringRef, const llvm::Any& unit) { return !isOverBudget(unit); });
    builder_.registerModuleAnalyses(modules_);
    builder_.registerCGSCCAnalyses(components_);
    builder_.registerFunctionAnalyses(functions_);
    builder_.registerLoopAnalyses(loops_);
    builder_.crossRegisterProxies(loops_, functions_, components_, modules_);
  }

  void run(llvm::Module& module) {
    llvm::ModulePassManager inlineRuntime;
    inlineRuntime.addPass(llvm::AlwaysInlinerPass(/*InsertLifetime=*/true));
    inlineRuntime.run(module, modules_);

    for (llvm::Function& function : module) {
      if (function.getInstructionCount() > kOptimizerBudget)
        tidyAndSetAside(function);
    }
    builder_.buildPerModuleDefaultPipeline(level_).run(module, modules_);
    for (llvm::Function& function : module) {
      if (function.hasOptNone() && function.getInstructionCount() <= kCodeGeneratorBudget)
        function.removeFnAttr(llvm::Attribute::OptimizeNone);
    }
  }

private:
  static llvm::PipelineTuningOptions tuning(unsigned level) {
    llvm::PipelineTuningOptions options;
    options.LoopVectorization = level > 1;
    options.SLPVectorization = level > 1;
    options.CallGraphProfile = false;
    return options;
  }

  static bool isOverBudget(const llvm::Any& unit) {
    if (const auto* function = llvm::any_cast<const llvm::Function*>(&unit))
      return (*function)->hasOptNone();
    if (const auto* loop = llvm::any_cast<const llvm::Loop*>(&unit))
      return (*loop)->getHeader()->getParent()->hasOptNone();
    return false;
  }

  void tidyAndSetAside(llvm::Function& function) {
    llvm::FunctionPassManager tidy;
    tidy.addPass(llvm::SimplifyCFGPass());
    tidy.addPass(llvm::EarlyCSEPass());
    tidy.run(function, functions_);
    function.addFnAttr(llvm::Attribute::NoInline);
    function.addFnAttr(llvm::Attribute::OptimizeNone);
  }

  llvm::OptimizationLevel level_;
  llvm::PassInstrumentationCallbacks callbacks_;
  llvm::PassBuilder builder_;
  // Each manager refers to those before it, and so must be destroyed first.
  llvm::LoopAnalysisManager loops_;
  llvm::FunctionAnalysisManager functions_;
  llvm::CGSCCAnalysisManager components_;
  llvm::ModuleAnalysisManager modules_;
};

} // namespace

void optimize(llvm::Module& module, llvm::TargetMachine& machine, unsigned level) {
  Optimizer(machine, level).run(module);
}

} // namespace ingot::backend
