#include "codegen/llvm/backend.h"

#include "codegen/llvm/bodies.h"
#include "codegen/llvm/descriptor.h"
#include "codegen/llvm/entries.h"
#include "codegen/llvm/keep_alive.h"
#include "codegen/llvm/optimizer.h"
#include "codegen/llvm/runtime_bitcode.h"
#include "codegen/llvm/target.h"

#include <llvm/IR/Verifier.h>

namespace ingot::backend {
namespace {

llvm::Error translate(Unit& unit) {
  for (ir::FunctionId function : unit.module.liveFunctions())
    emitBody(unit, function);
  // Constants can hold closures, so only after this is it known which functions need an entry.
  StaticData::Summary data = unit.data.finish();
  for (ir::FunctionId function : unit.prototypes.entered())
    emitEntry(unit, function);
  emitDescriptor(unit, data);
  unit.locations.finish();

  if (unit.layouts.shapeNames().size() > abi::Header::kMaxShape)
    return llvm::createStringError("the program has too many functions and types of object");
  return llvm::Error::success();
}

std::vector<llvm::Function*> initializersOf(const Unit& unit) {
  std::vector<llvm::Function*> bodies;
  for (ir::FunctionId initializer : unit.module.initializers)
    bodies.push_back(unit.prototypes.bodyOf(initializer).function);
  return bodies;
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

llvm::Expected<std::string> run(const ir::Module& module, const Sources& sources,
                                const Options& options) {
  llvm::Expected<std::unique_ptr<llvm::TargetMachine>> target = createTargetMachine(options);
  if (!target)
    return target.takeError();
  llvm::TargetMachine& machine = **target;

  llvm::LLVMContext context;
  context.setDiscardValueNames(options.output == OutputKind::Object);
  llvm::Module output("program", context);
  output.setTargetTriple(machine.getTargetTriple());
  output.setDataLayout(machine.createDataLayout());

  Unit unit(module, sources, output);
  if (llvm::Error error = translate(unit))
    return error;
  if (llvm::Error error = options.verify ? verify(output) : llvm::Error::success())
    return error;

  if (options.level > 0) {
    if (llvm::Error error = linkRuntimeBitcode(output, options.runtimeBitcode))
      return error;
    optimize(output, machine, options.level, initializersOf(unit));
    for (llvm::Function& function : output)
      keepBasesAlive(function);
  }

  if (options.output == OutputKind::LlvmIr)
    return print(output);
  return generateCode(output, machine,
                      options.output == OutputKind::Assembly ? llvm::CodeGenFileType::AssemblyFile
                                                             : llvm::CodeGenFileType::ObjectFile);
}

} // namespace

Result compile(const ir::Module& module, const Sources& sources, const Options& options) {
  llvm::Expected<std::string> bytes = run(module, sources, options);
  if (!bytes)
    return {.error = llvm::toString(bytes.takeError())};
  return {.bytes = std::move(*bytes)};
}

} // namespace ingot::backend
