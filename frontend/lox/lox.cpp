#include "frontend/lox/lox.h"

#include "frontend/lox/loader.h"
#include "frontend/lox/lowering.h"
#include "frontend/lox/resolver.h"
#include "frontend/lox/session.h"

namespace ingot::lox {
namespace {

void lowerFile(FileId file, FrontendContext& context, ir::Module& module) {
  bool declaresLoad = false;
  Program program = parseWithLoads(file, context, declaresLoad);
  if (context.diagnostics.hasErrors())
    return;
  Table<Variable> variables = resolve(program, context.diagnostics);
  if (context.diagnostics.hasErrors())
    return;
  lower(program, variables, module);
}

} // namespace

const Language kLanguage = {
    .name = "lox", .extensions = {".lox"}, .lower = lowerFile, .startSession = startSession};

} // namespace ingot::lox
