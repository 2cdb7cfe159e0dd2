#include "codegen/llvm/backend.h"

#include "codegen/llvm/emit/bodies.h"
#include "codegen/llvm/emit/descriptor.h"
#include "codegen/llvm/emit/entries.h"
#include "codegen/llvm/emit/variables.h"
#include "codegen/llvm/machine/machine_code.h"
#include "codegen/llvm/optimize/effort.h"
#include "codegen/llvm/optimize/keep_alive.h"
#include "codegen/llvm/optimize/optimizer.h"
#include "codegen/llvm/optimize/quick_code.h"
#include "codegen/llvm/optimize/runtime_bitcode.h"
#include "codegen/llvm/parts/cuts.h"
#include "codegen/llvm/target.h"
#include "codegen/llvm/threads.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/BuryPointer.h>
#include <llvm/Support/thread.h>

#include <atomic>

namespace ingot::backend {
namespace {

/// LLVM recurses along chains of instructions. Only the pages that it touches take memory.
constexpr unsigned kThreadStackSize = 512U << 20;

llvm::Error translate(Unit& unit, const Options& options) {
  for (ir::FunctionId function : unit.module.liveFunctions())
    emitBody(unit, function);
  if (unit.module.isForDebugger)
    describeGlobals(unit, options.debuggerScript);
  // Constants can hold closures, so only after this is it known which functions need an entry.
  StaticData::Summary data = unit.data.finish();
  for (ir::FunctionId function : unit.prototypes.entered())
    emitEntry(unit, function);
  llvm::Function& main = emitMain(unit);
  emitDescriptor(unit, main, data);
  referToFrontend(unit, options.frontendSymbol);
  defineCInterface(unit.output, options);
  if (unit.control.hasThreads())
    declareThreads(unit.output);
  unit.locations.finish();
  chooseEfforts(main, options);

  if (unit.layouts.shapeNames().size() > abi::Header::kMaxShape)
    return llvm::createStringError("the program has too many functions and types of object");
  return llvm::Error::success();
}

/// Each body with its entry, in the order of the source, where callers tend to be near callees.
std::vector<Cluster> clustersOf(Unit& unit) {
  SideTable<ir::FunctionId, llvm::Function*> entries;
  for (ir::FunctionId function : unit.prototypes.entered())
    entries[function] = unit.prototypes.entryOf(function);

  std::vector<Cluster> clusters;
  for (ir::FunctionId function : unit.module.liveFunctions())
    clusters.push_back({.name = unit.module[function].name,
                        .body = unit.prototypes.bodyOf(function).function,
                        .entry = entries[function]});
  return clusters;
}

llvm::Error verify(const llvm::Module& module) {
  std::string faults;
  llvm::raw_string_ostream stream(faults);
  if (llvm::verifyModule(module, &stream))
    return llvm::createStringError("invalid LLVM IR: " + faults);
  return llvm::Error::success();
}

std::string print(const llvm::Module& module) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  module.print(stream, nullptr);
  return text;
}

/// Takes the program, or a part of it, from its translation to the output. The machine's level says
/// how far to optimise.
llvm::Expected<std::string> finish(llvm::Module& module, llvm::TargetMachine& machine,
                                   const Options& options) {
  if (options.level > 0) {
    if (llvm::Error error = linkRuntimeBitcode(module, options.runtimeBitcode))
      return error;
    optimize(module, machine);
    for (llvm::Function& function : module)
      keepBasesAlive(function);
    options.afterStep("llvm-optimize");
  }

  if (options.output == OutputKind::LlvmIr)
    return print(module);
  for (llvm::Function& function : module) {
    if (machine.getOptLevel() == llvm::CodeGenOptLevel::None)
      easeCodeGeneration(function);
    if (machine.getOptLevel() <= llvm::CodeGenOptLevel::Less || function.hasOptNone())
      easeSelection(function);
  }
  bool isAssembly = options.output == OutputKind::Assembly;
  llvm::Expected<std::string> code = generateCode(module, machine,
                                                  isAssembly ? llvm::CodeGenFileType::AssemblyFile
                                                             : llvm::CodeGenFileType::ObjectFile);
  options.afterStep("llvm-machine-code");
  return code;
}

llvm::CodeGenOptLevel levelFor(Effort effort, const Options& options) {
  if (effort == Effort::Least)
    return llvm::CodeGenOptLevel::None;
  if (effort == Effort::Quick)
    return llvm::CodeGenOptLevel::Less;
  return options.level > 2 ? llvm::CodeGenOptLevel::Aggressive : llvm::CodeGenOptLevel::Default;
}

llvm::Expected<std::string> compilePart(const Part& part, const Options& options) {
  llvm::Expected<std::unique_ptr<llvm::TargetMachine>> machine = createTargetMachine(options);
  if (!machine)
    return machine.takeError();
  (*machine)->setOptLevel(levelFor(part.effort, options));
  llvm::LLVMContext context;
  context.setDiscardValueNames(true);
  auto module = llvm::parseBitcodeFile({part.bitcode, "program"}, context);
  if (!module)
    return module.takeError();
  if (llvm::Error error = options.verify ? verify(**module) : llvm::Error::success())
    return error;
  options.afterStep("llvm-split");
  return finish(**module, **machine, options);
}

llvm::Expected<std::string> finishPart(const Part& part, const Options& options) {
  if (std::optional<std::string> kept = options.findPart(part.bitcode)) {
    options.afterStep("cached-part");
    return bind(std::move(*kept), part.bindings);
  }
  llvm::Expected<std::string> object = compilePart(part, options);
  if (!object)
    return object;
  options.keepPart(part.bitcode, *object);
  return bind(std::move(*object), part.bindings);
}

/// Calls `work` with each number below `count`, on this thread and on `jobs - 1` others.
void forEachInParallel(size_t count, size_t jobs, llvm::function_ref<void(size_t)> work) {
  std::atomic<size_t> next = 0;
  auto takeTurns = [&] {
    for (size_t index = next++; index < count; index = next++)
      work(index);
  };
  std::vector<llvm::thread> threads;
  while (threads.size() + 1 < std::min(jobs, count))
    threads.emplace_back(std::optional(kThreadStackSize), takeTurns);
  takeTurns();
  for (llvm::thread& thread : threads)
    thread.join();
}

Result failure(llvm::Error error) {
  return {.error = llvm::toString(std::move(error))};
}

Result resultOf(llvm::Expected<std::string> piece) {
  return piece ? Result{.pieces = {std::move(*piece)}} : failure(piece.takeError());
}

Result finishInParts(Unit& unit, llvm::TargetMachine& machine, const Options& options) {
  const std::vector<Part> parts =
      cutIntoParts(unit.output, clustersOf(unit), unit.data.pools(), options);
  options.afterStep("llvm-split");

  // The data, which is left in the module, comes first, since it can be the largest piece.
  machine.setOptLevel(llvm::CodeGenOptLevel::None);
  std::vector<Result> results(1 + parts.size());
  forEachInParallel(results.size(), options.jobs, [&](size_t index) {
    results[index] = resultOf(index == 0 ? finish(unit.output, machine, options)
                                         : finishPart(parts[index - 1], options));
  });

  Result whole;
  for (Result& result : results) {
    if (result.error)
      return result;
    whole.pieces.push_back(std::move(result.pieces.front()));
  }
  return whole;
}

} // namespace

Result compile(const ir::Module& module, const Sources& sources, const Options& options) {
  llvm::Expected<std::unique_ptr<llvm::TargetMachine>> target = createTargetMachine(options);
  if (!target)
    return failure(target.takeError());
  llvm::TargetMachine& machine = **target;

  // The context, which owns the module, is left to the system: freeing a large one takes seconds.
  auto* context = new llvm::LLVMContext;
  llvm::BuryPointer(context);
  context->setDiscardValueNames(options.output == OutputKind::Object);
  llvm::Module& output = *new llvm::Module("program", *context);
  output.setTargetTriple(machine.getTargetTriple());
  output.setDataLayout(machine.createDataLayout());

  Unit unit(module, sources, output, options);
  if (llvm::Error error = translate(unit, options))
    return failure(std::move(error));
  if (llvm::Error error = options.verify ? verify(output) : llvm::Error::success())
    return failure(std::move(error));
  options.afterStep("llvm-translate");

  // Text is for reading, and a debugger would see every part's description of the globals.
  bool staysWhole = options.output != OutputKind::Object || module.isForDebugger;
  if (!staysWhole && isWorthCutting(output, options))
    return finishInParts(unit, machine, options);
  return resultOf(finish(output, machine, options));
}

} // namespace ingot::backend
