#include "codegen/passes/pipeline.h"

#include "codegen/passes/passes.h"
#include "codegen/passes/tools/rewriting.h"
#include "frontend/ir/flow_graph.h"
#include "frontend/ir/verifier.h"

#include <algorithm>

namespace ingot::passes {
namespace {

enum class Need : uint8_t {
  Required, ///< The back end depends on it.
  Always,   ///< It runs at every level, but the program is right without it.
  Optimizing,
  Thorough, ///< It copies code, or repeats what has been done, so -O1 leaves it out.
};

struct Pass {
  std::string_view name;
  void (*run)(ir::Module&);
  Need need = Need::Optimizing;
  /// If set, -O1 runs this instead.
  void (*runSparingly)(ir::Module&) = nullptr;
};

/// These call `noteChange` for each function that they change. After any other pass, `simplify`
/// must look at them all.
constexpr std::array kNotingChanges = {
    simplify,      compact,          findKnownCalls,      contify,
    inlineCalls,   unrollRecursion,  delayCells,          replaceScalars,
    hoistClosures, trustDefinitions, weakenContinuations, splitVectors};

constexpr Pass always(Pass pass) {
  pass.need = Need::Always;
  return pass;
}

constexpr Pass dear(Pass pass) {
  pass.need = Need::Thorough;
  return pass;
}

constexpr Pass kRemoveDeadCode = {"remove-dead-code", removeDeadCode, Need::Required};
constexpr Pass kDeclareCaptures = {"declare-captures", declareCaptures, Need::Required};
constexpr Pass kAddSafePoints = {"add-safe-points", addSafePoints, Need::Required};
constexpr Pass kAddPolls = {"add-polls", addPolls, Need::Required};
constexpr Pass kRecheckKinds = {"recheck-kinds", recheckKinds, Need::Required};
constexpr Pass kAssumeDefinitions = {"assume-definitions", assumeDefinitions};
constexpr Pass kTrustDefinitions = {"trust-definitions", trustDefinitions};
constexpr Pass kHoistInvariants = {"hoist-invariants", hoistInvariants, Need::Thorough};
constexpr Pass kOutlineLoops = {"outline-loops", outlineLoops, Need::Thorough};
constexpr Pass kCompact = {"compact", compact};
constexpr Pass kSimplify = {"simplify", simplify};
constexpr Pass kFoldTopLevel = {"fold-top-level", foldTopLevel};
constexpr Pass kHoistClosures = {"hoist-closures", hoistClosures};
constexpr Pass kDelayCells = {"delay-cells", delayCells};
constexpr Pass kReplaceScalars = {"replace-scalars", replaceScalars};
constexpr Pass kSplitVectors = {"split-vectors", splitVectors};
constexpr Pass kFindKnownCalls = {"find-known-calls", findKnownCalls};
constexpr Pass kContify = {"contify", contify};
constexpr Pass kSpecializeCalls = {"specialize-calls", specializeCalls, Need::Thorough};
constexpr Pass kWeakenContinuations = {"weaken-continuations", weakenContinuations};
constexpr Pass kBuildLists = {"build-lists-forwards", buildListsForwards};
constexpr Pass kUnpackResults = {"unpack-results", unpackResults};
constexpr Pass kInline = {"inline", inlineCalls, Need::Optimizing, inlineWrappers};
constexpr Pass kUnrollRecursion = {"unroll-recursion", unrollRecursion, Need::Thorough};
constexpr Pass kPeelBaseCases = {"peel-base-cases", peelBaseCases, Need::Thorough};
constexpr Pass kNarrowTypes = {"narrow-types", narrowTypes};
constexpr Pass kFoldRepeatedTests = {"fold-repeated-tests", foldRepeatedTests};
constexpr Pass kFoldUniqueRecords = {"fold-unique-records", foldUniqueRecords};
constexpr Pass kInferTypes = {"infer-types", inferTypes};
constexpr Pass kSealClasses = {"seal-classes", sealClasses};
constexpr Pass kSpecialize = {"specialize-primitives", specializePrimitives};
constexpr Pass kComputeInWords = {"compute-in-words", computeInWords};
constexpr Pass kSplitFloats = {"split-float-operations", splitFloatOperations};
constexpr Pass kBoundCounters = {"bound-counters", boundCounters};
constexpr Pass kRemoveBoundsChecks = {"remove-bounds-checks", removeBoundsChecks};
constexpr Pass kPeelLoops = {"peel-loops", peelLoops, Need::Thorough};
constexpr Pass kVersionLoops = {"version-loops", versionLoops, Need::Thorough};
constexpr Pass kLiftLambdas = {"lift-lambdas", liftLambdas};
constexpr Pass kConvertClosures = {"convert-closures", convertClosures, Need::Required};
constexpr Pass kMergeInitializers = {"merge-initializers", mergeInitializers, Need::Always};
constexpr Pass kSpeculateNumbers = {"speculate-numbers", speculateNumbers, Need::Optimizing,
                                    speculateSparingly};
constexpr Pass kGroupTailCalls = {"group-tail-calls", groupTailCalls, Need::Required};
constexpr Pass kUnboxWordVectors = {"unbox-word-vectors", unboxWordVectors};
constexpr Pass kUnbox = {"unbox", unbox, Need::Required};
constexpr Pass kRemoveBarriers = {"remove-barriers", removeBarriers};

// clang-format off
constexpr std::array kPipeline = {
    // Captures are declared while every nested function still has its `closure` instruction.
    // Safe points are calls that every optimisation must see.
    kRemoveDeadCode, kDeclareCaptures, kAddSafePoints,

    // What `eval` could redefine is called directly behind a test, which goes as callees get known.
    kAssumeDefinitions,

    // Even unoptimised, calls of top-level functions are direct: that is what keeps the caller's
    // frame, and so the right location, when a library function called in tail position fails.
    kDelayCells, kReplaceScalars, always(kFoldTopLevel), always(kSimplify), always(kFindKnownCalls),

    // What the syntax shows. Loops come first, since a function that makes closures is not inlined.
    kContify, kTrustDefinitions, kHoistClosures, kSimplify, kCompact, kInline, kSimplify, kCompact,
    kDelayCells, kReplaceScalars, kFindKnownCalls, kSimplify,

    // The second round takes the functions that are passed to higher-order ones.
    kSpecializeCalls, dear(kFindKnownCalls), dear(kSimplify), kContify, kTrustDefinitions,
    dear(kInline), dear(kSimplify), dear(kFindKnownCalls), dear(kTrustDefinitions),
    kWeakenContinuations, kFoldTopLevel, kSimplify,

    // What the whole program shows: callees, and the members of each class. Sealing comes while the
    // types are fresh, but after `simplify` has found the methods of superclasses.
    kNarrowTypes, kInferTypes, kFoldUniqueRecords, kSimplify, kSealClasses, kSpecialize,
    kFindKnownCalls, kSimplify, dear(kCompact),

    // Initializers go into constructors and are rid of their stores, and only then do constructors
    // go into their callers.
    dear(kContify), kTrustDefinitions, kInline, kSimplify, dear(kReplaceScalars), dear(kSimplify),
    kHoistClosures, dear(kFindKnownCalls), dear(kSimplify), dear(kInline), dear(kSimplify),

    // With no continuation left that can be entered again, more state can be kept in registers.
    kWeakenContinuations, kBuildLists, kContify, kDelayCells, kSplitVectors, kReplaceScalars,
    kSimplify,

    // Fields no longer start absent, so their types, and all that follows from them, are better.
    dear(kBoundCounters), dear(kNarrowTypes), dear(kFoldRepeatedTests), dear(kInferTypes),
    dear(kSpecialize), dear(kSimplify), dear(kFindKnownCalls), dear(kSimplify), dear(kContify),
    kUnpackResults, kUnrollRecursion, kPeelBaseCases, dear(kSimplify), dear(kReplaceScalars),

    kLiftLambdas, kConvertClosures, kMergeInitializers, kCompact,

    // Speculation copies functions, which is possible now that none is nested in another.
    kBoundCounters, kHoistInvariants, kOutlineLoops, kSpeculateNumbers,
    kPeelLoops, kNarrowTypes, kFoldRepeatedTests, kInferTypes, kSpecialize,
    kComputeInWords, kRemoveBoundsChecks, kSplitFloats, kSimplify, dear(kCompact),

    // What threads need comes late, so that it hinders nothing. A loop's fast version drops its poll.
    kRecheckKinds, kAddPolls,

    // Only by now is a loop's arithmetic plain enough to follow.
    kVersionLoops,

    // Tail groups constrain results, so they precede the choice of representations.
    kGroupTailCalls, kUnboxWordVectors, kUnbox, kRemoveBarriers,
};
// clang-format on

bool shouldRun(const Pass& pass, const PipelineOptions& options) {
  if (pass.need == Need::Required)
    return true;
  const Need most =
      std::array{Need::Always, Need::Optimizing, Need::Thorough}[std::min(options.level, 2U)];
  return !options.chosen && pass.need <= most &&
         std::ranges::find(options.skipped, pass.name) == options.skipped.end();
}

/// The part of the pipeline that takes a module of this stage.
std::span<const Pass> passesFor(ir::Stage stage) {
  const auto after = [](const Pass& pass) {
    return std::ranges::find(kPipeline, pass.name, &Pass::name) + 1;
  };
  const std::array bounds = {kPipeline.begin(), after(kConvertClosures), after(kUnbox),
                             kPipeline.end()};
  const auto index = static_cast<size_t>(stage);
  return {bounds[index], bounds[index + 1]};
}

/// Null if the pass cannot take a module of this stage.
const Pass* findPass(std::string_view name, ir::Stage stage) {
  if (name == kRemoveDeadCode.name)
    return &kRemoveDeadCode;
  const std::span<const Pass> passes = passesFor(stage);
  const auto pass = std::ranges::find(passes, name, &Pass::name);
  return pass == passes.end() ? nullptr : &*pass;
}

bool isInOrder(const ir::Module& module, ir::FunctionId function) {
  return module[function].blocks == ir::reversePostorder(module, function);
}

/// A frontend need not order its blocks, but a pass must leave them in order.
std::optional<std::string> verifyOrder(std::string_view step, const ir::Module& module) {
  for (ir::FunctionId function : module.liveFunctions())
    if (!isInOrder(module, function))
      return std::string(step) + " leaves the blocks of @" + module[function].name +
             " out of order";
  return std::nullopt;
}

std::optional<std::string> finish(std::string_view step, const ir::Module& module,
                                  const PipelineOptions& options) {
  if (options.afterPass)
    options.afterPass(step, module);
  if (std::optional<std::string> fault = options.verify ? ir::verify(module) : std::nullopt)
    return "invalid IR after " + std::string(step) + ", " + *fault;
  return std::nullopt;
}

std::optional<std::string> runPass(const Pass& pass, ir::Module& module,
                                   const PipelineOptions& options) {
  const auto expectAnyChange = [&] {
    if (std::ranges::count(kNotingChanges, pass.run) == 0)
      for (ir::FunctionId function : module.functions.ids())
        noteChange(module, function);
  };
  // Some passes simplify on their way.
  expectAnyChange();
  (options.level == 1 && pass.runSparingly ? pass.runSparingly : pass.run)(module);
  expectAnyChange();
  std::optional<std::string> fault = finish(pass.name, module, options);
  return !fault && options.verify ? verifyOrder(pass.name, module) : fault;
}

/// Gives text that was written by hand, or by a frontend, the form that every pass assumes.
void putInOrder(ir::Module& module) {
  bool hasDeadBlocks = false;
  for (ir::FunctionId function : module.liveFunctions()) {
    const size_t count = module[function].blocks.size();
    orderBlocks(module, function);
    hasDeadBlocks |= module[function].blocks.size() != count;
  }
  // The functions that were made there may use values that are gone.
  if (hasDeadBlocks)
    removeDeadCode(module);
}

std::optional<std::string> runChosen(ir::Module& module, const PipelineOptions& options) {
  for (const std::string& name : *options.chosen) {
    putInOrder(module);
    if (!findPass(name, module.stage))
      forgetRepresentations(module);
    if (auto fault = runPass(*findPass(name, module.stage), module, options))
      return fault;
  }
  return std::nullopt;
}

} // namespace

std::optional<std::string> runPipeline(ir::Module& module, const PipelineOptions& options) {
  std::optional<std::string> fault = finish("lower", module, options);
  if (!fault && options.chosen)
    fault = runChosen(module, options);
  if (fault || !options.finishes)
    return fault;

  if (module.stage != ir::Stage::Nested)
    putInOrder(module);
  if (module.stage == ir::Stage::Unboxed)
    return std::nullopt;
  for (const Pass& pass : std::span(passesFor(module.stage).data(), kPipeline.end())) {
    if (!fault && shouldRun(pass, options))
      fault = runPass(pass, module, options);
  }
  return fault;
}

std::optional<std::string> unfitPass(ir::Stage stage, std::span<const std::string> names) {
  for (const std::string& name : names) {
    if (stage == ir::Stage::Unboxed && !findPass(name, stage))
      stage = ir::Stage::Flat;
    if (!findPass(name, stage)) {
      const bool isEarly = findPass(name, ir::Stage::Nested) != nullptr;
      const Pass& border = isEarly || stage == ir::Stage::Nested ? kConvertClosures : kUnbox;
      return "'" + name + "' needs IR from " + (isEarly ? "before '" : "after '") +
             std::string(border.name) + "'";
    }
    if (name == kConvertClosures.name || name == kUnbox.name)
      stage = name == kUnbox.name ? ir::Stage::Unboxed : ir::Stage::Flat;
  }
  return std::nullopt;
}

std::vector<std::string_view> passNames() {
  std::vector<std::string_view> names;
  for (const Pass& pass : kPipeline)
    if (std::ranges::find(names, pass.name) == names.end())
      names.push_back(pass.name);
  return names;
}

bool isOptionalPass(std::string_view name) {
  const auto* pass = std::ranges::find(kPipeline, name, &Pass::name);
  return pass != kPipeline.end() && pass->need != Need::Required;
}

} // namespace ingot::passes
