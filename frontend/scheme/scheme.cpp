#include "frontend/scheme/scheme.h"

#include "frontend/scheme/expander.h"
#include "frontend/scheme/lowering.h"

namespace ingot::scheme {
namespace {

void lower(FileId file, FrontendContext& context, ir::Module& module) {
  Expander expander(context);
  const std::vector<TopLevelForm> forms = expander.expandProgram(file);
  if (context.diagnostics.hasErrors())
    return;

  module.messages = {
      .wrongArgumentCount =
          "wrong number of arguments to {function}: expected {expected}, given {given}",
      .stackOverflow = "stack overflow",
      .outOfMemory = "out of memory",
  };
  ProgramLowering(module, context.diagnostics).lower(forms);
}

} // namespace

const Language kLanguage = {.name = "scheme",
                            .extensions = {".scm", ".sps", ".ss"},
                            .lower = lower,
                            .hasContinuations = true};

} // namespace ingot::scheme
