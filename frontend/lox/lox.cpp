#include "frontend/lox/lox.h"

#include "frontend/lox/lowering.h"
#include "frontend/lox/parser.h"
#include "frontend/lox/resolver.h"
#include "frontend/lox/session.h"

namespace ingot::lox {
namespace {

void lowerFile(FileId file, FrontendContext& context, ir::Module& module) {
  Program program = parse(file, context.sources, context.diagnostics);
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
