#include "codegen/llvm/optimize/optimizer.h"

#include "codegen/llvm/emit/locations.h"
#include "codegen/llvm/optimize/effort.h"
#include "codegen/llvm/optimize/inlining.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Transforms/Utils/Local.h>

namespace ingot::backend {
namespace {

/// In instructions, once the runtime is inlined. Several of LLVM's passes, the register allocator
/// above all, take time that is quadratic in the size of a function.
constexpr unsigned kFunctionBudget = 40'000;

constexpr llvm::StringLiteral kQuickPasses = "simplifycfg,early-cse";

/// LLVM's default pipeline repeats itself, and much of it is for what ingot's own passes have done
/// or what our code never has. This takes about half of its time.
constexpr llvm::StringLiteral kFullPasses =
    "function(simplifycfg,sroa,early-cse),"
    "globalopt,"
    "cgscc(inline,function-attrs,function("
    /**/ "instcombine<no-verify-fixpoint>,jump-threading,correlated-propagation,simplifycfg,"
    /**/ "loop-mssa(licm<no-allowspeculation>,loop-rotate,licm,simple-loop-unswitch),"
    /**/ "loop(loop-idiom,indvars,loop-deletion,loop-unroll-full),"
    /**/ "gvn,instcombine<no-verify-fixpoint>,jump-threading,dse,loop-mssa(licm),"
    /**/ "simplifycfg<switch-range-to-icmp>)),"
    "globaldce,"
    "function(sccp,loop-vectorize,loop-unroll<O2>,instsimplify,div-rem-pairs,"
    /**/ "simplifycfg<forward-switch-cond;switch-range-to-icmp;switch-to-lookup;no-keep-loops;"
    /**/ "hoist-common-insts;sink-common-insts>)";

constexpr llvm::StringLiteral kAllPasses = "default<O3>";

/// Most of LLVM's passes skip such a function, and its instructions are selected the quick way.
void setAside(llvm::Function& function) {
  function.addFnAttr(llvm::Attribute::NoInline);
  function.addFnAttr(llvm::Attribute::OptimizeNone);
}

bool isLeftOut(const llvm::Any& unit) {
  if (const auto* function = llvm::any_cast<const llvm::Function*>(&unit))
    return (*function)->hasOptNone();
  if (const auto* loop = llvm::any_cast<const llvm::Loop*>(&unit))
    return (*loop)->getHeader()->getParent()->hasOptNone();
  return false;
}

/// Leaves no value in a register from one block to the next, so that allocating registers is local
/// work. LLVM's own pass for this updates a dominator tree, in quadratic time.
void keepValuesInMemory(llvm::Function& function) {
  // Only an instruction can be given a slot, so each argument gets one to stand for it.
  for (llvm::Argument& argument : function.args()) {
    auto* copy =
        new llvm::FreezeInst(&argument, "", function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
    argument.replaceUsesWithIf(copy, [&](llvm::Use& use) { return use.getUser() != copy; });
  }

  std::vector<llvm::Instruction*> travelling;
  std::vector<llvm::PHINode*> phis;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    auto isElsewhere = [&](const llvm::User* user) {
      return llvm::isa<llvm::PHINode>(user) ||
             llvm::cast<llvm::Instruction>(user)->getParent() != instruction.getParent();
    };
    if (!llvm::isa<llvm::AllocaInst>(instruction) && llvm::any_of(instruction.users(), isElsewhere))
      travelling.push_back(&instruction);
    if (auto* phi = llvm::dyn_cast<llvm::PHINode>(&instruction))
      phis.push_back(phi);
  }
  for (llvm::Instruction* instruction : travelling)
    llvm::DemoteRegToStack(*instruction);
  for (llvm::PHINode* phi : phis)
    llvm::DemotePHIToStack(phi);
}

/// An error in a library is reported at the user's call. A tail call that came with inlined library
/// code would take that frame away.
void keepShownFrames(llvm::Function& function) {
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    if (!call || call->getTailCallKind() != llvm::CallInst::TCK_Tail)
      continue;
    const llvm::DILocation* location = call->getDebugLoc().get();
    if (const llvm::DILocation* shown = firstShownFrame(location); shown && shown != location)
      call->setTailCallKind(llvm::CallInst::TCK_NoTail);
  }
}

class Optimizer {
public:
  explicit Optimizer(llvm::TargetMachine& machine) : builder_(&machine, tuning(), {}, &callbacks_) {
    callbacks_.registerShouldRunOptionalPassCallback(
        [](llvm::StringRef, const llvm::Any& unit) { return !isLeftOut(unit); });
    builder_.registerModuleAnalyses(modules_);
    builder_.registerCGSCCAnalyses(components_);
    builder_.registerFunctionAnalyses(functions_);
    builder_.registerLoopAnalyses(loops_);
    builder_.crossRegisterProxies(loops_, functions_, components_, modules_);
  }

  void run(llvm::Module& module, llvm::StringRef pipeline) {
    llvm::ModulePassManager passes;
    llvm::cantFail(builder_.parsePassPipeline(passes, pipeline));
    passes.run(module, modules_);
  }

  void run(llvm::ArrayRef<llvm::Function*> functions, llvm::StringRef pipeline) {
    llvm::FunctionPassManager passes;
    llvm::cantFail(builder_.parsePassPipeline(passes, pipeline));
    for (llvm::Function* function : functions) {
      passes.run(*function, functions_);
      functions_.clear(*function, function->getName());
    }
  }

private:
  static llvm::PipelineTuningOptions tuning() {
    llvm::PipelineTuningOptions options;
    // A wide load of fields that were stored one by one stalls, and new objects are soon read.
    options.SLPVectorization = false;
    options.CallGraphProfile = false;
    return options;
  }

  llvm::PassInstrumentationCallbacks callbacks_;
  llvm::PassBuilder builder_;
  // Each manager refers to those before it, and so must be destroyed first.
  llvm::LoopAnalysisManager loops_;
  llvm::FunctionAnalysisManager functions_;
  llvm::CGSCCAnalysisManager components_;
  llvm::ModuleAnalysisManager modules_;
};

} // namespace

void optimize(llvm::Module& module, llvm::TargetMachine& machine) {
  const llvm::CodeGenOptLevel level = machine.getOptLevel();
  inlineIntoEntries(module);
  inlineRuntime(module);

  std::vector<llvm::Function*> quick;
  for (llvm::Function& function : module) {
    if (function.isDeclaration())
      continue;
    const bool isOverBudget = function.getInstructionCount() > kFunctionBudget;
    if (isOverBudget && level != llvm::CodeGenOptLevel::None)
      keepValuesInMemory(function);
    if (isOverBudget || effortOf(function) == Effort::Least)
      setAside(function);
    else if (effortOf(function) == Effort::Quick)
      quick.push_back(&function);
  }

  Optimizer optimizer(machine);
  optimizer.run(quick, kQuickPasses);
  if (level >= llvm::CodeGenOptLevel::Default) {
    for (llvm::Function* function : quick)
      setAside(*function);
    optimizer.run(module, level == llvm::CodeGenOptLevel::Default ? kFullPasses : kAllPasses);
  }
  for (llvm::Function& function : module)
    keepShownFrames(function);
}

} // namespace ingot::backend
