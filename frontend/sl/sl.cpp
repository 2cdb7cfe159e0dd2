#include "frontend/sl/sl.h"

#include "frontend/sl/lowering.h"
#include "frontend/sl/session.h"

namespace ingot::sl {
namespace {

template <Dialect Which>
void lowerFile(FileId file, FrontendContext& context, ir::Module& module) {
  const Script program = readScript(file, {Which}, context.sources, context.diagnostics);
  if (!context.diagnostics.hasErrors() && program.main == nullptr)
    context.diagnostics.error({.file = file}, "No function main() defined in SL source file.");
  const Library library(Which, context);
  if (context.diagnostics.hasErrors())
    return;

  const Reach reach = findReach(program, library, context.sources);
  Linker linker(module, context, library, program, reach);
  lower(linker, [&](Operations& code) {
    std::vector<ir::ValueId> arguments;
    while (Which == Dialect::Nmsl && arguments.size() < program.main->parameters.size())
      arguments.push_back(code.callHelper("_argument", {module.fixnum(std::ssize(arguments))}));
    return code.callHelper("_finish", {code.call(linker.closureOf(*program.main), arguments)});
  });
}

template <Dialect Which>
std::unique_ptr<Session> startSessionOf(FrontendContext& context) {
  return startSession(Which, context);
}

} // namespace

const Language kSimpleLanguage = {.name = "sl",
                                  .extensions = {".sl"},
                                  .lower = lowerFile<Dialect::Simple>,
                                  .startSession = startSessionOf<Dialect::Simple>};

const Language kNmsl = {.name = "nmsl",
                        .extensions = {".nmsl"},
                        .lower = lowerFile<Dialect::Nmsl>,
                        .startSession = startSessionOf<Dialect::Nmsl>};

} // namespace ingot::sl
