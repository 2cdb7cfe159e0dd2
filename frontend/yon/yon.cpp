#include "frontend/yon/yon.h"

#include "frontend/yon/lowering.h"
#include "frontend/yon/parser.h"
#include "frontend/yon/session.h"

namespace ingot::yon {
namespace {

void lowerFile(FileId file, FrontendContext& context, ir::Module& module) {
  Vocabulary vocabulary;
  const std::optional<Program> program =
      parse(file, context.sources, Source::File, vocabulary, context.diagnostics);
  if (!program)
    return;
  Inference inference;
  lower(*program, vocabulary, inference, module);
}

} // namespace

const Language kLanguage = {
    .name = "yon", .extensions = {".yon"}, .lower = lowerFile, .startSession = startSession};

} // namespace ingot::yon
