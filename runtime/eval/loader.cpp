#include "runtime/eval/loader.h"

#include "frontend/ir/builder.h"
#include "runtime/eval/handlers.h"
#include "runtime/eval/translator.h"
#include "runtime/os/process.h"

namespace ingot::eval {
namespace {

/// The last call is a tail call, so that `eval` can be one.
ir::FunctionId addMain(ir::Module& module) {
  const std::vector<ir::FunctionId>& initializers = module.initializers;
  if (initializers.size() == 1)
    return initializers.front();

  ir::Builder code(module, module.addFunction({.name = "<main>", .isLibrary = true}));
  for (size_t i = 0; i + 1 < initializers.size(); ++i)
    code.call(module.staticClosure(initializers[i]), {});
  if (initializers.empty())
    code.ret(module.singleton(Kind::Unspecified));
  else
    code.tailCall(module.staticClosure(initializers.back()), {});
  return code.function();
}

} // namespace

Value load(ir::Module& module, const LoadOptions& options) {
  runtime::process.onSignalDue = interruptForSignal;
  const ir::ValueId main = module.staticClosure(addMain(module));
  Assembler code;
  Linker linker(module, options, code);
  Scopes scopes(module, options.hasContinuations);
  Registers registers(module, scopes);

  const Word index = linker.indexOf(main);
  while (const ir::FunctionId function = linker.takeFunction())
    translate({module, scopes, registers, linker, code}, function);
  return linker.finish(index);
}

} // namespace ingot::eval
