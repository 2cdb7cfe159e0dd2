#include "frontend/jellyfish/jellyfish.h"

#include "frontend/jellyfish/lexer.h"
#include "frontend/jellyfish/prelude.h"
#include "frontend/jellyfish/session.h"

namespace ingot::jellyfish {
namespace {

/// Gives false if it has found new facts, which may make the module wrong.
bool tryLowering(Unit unit, Forms forms) {
  Translation translation(unit);
  for (const DatumId form : forms)
    translation.addTopLevel(form);
  translation.finish();
  if (!unit.facts.settle())
    return false;

  std::vector<std::string_view> variables;
  for (const auto& [name, known] : unit.facts.names()) {
    if (known.isBound)
      variables.push_back(name);
  }
  addPrelude(translation, variables);
  return true;
}

void lowerFile(FileId file, FrontendContext& context, ir::Module& module) {
  Lexer lexer(context.sources[file].text, file);
  reader::Data data;
  const std::vector<DatumId> forms = readForms(lexer, data, context.diagnostics);

  Facts facts;
  const Unit unit = {.module = module,
                     .data = data,
                     .sources = context.sources,
                     .facts = facts,
                     .path = context.sources[file].path};
  while (!tryLowering(unit, forms)) {
    ir::Module blank;
    blank.isForDebugger = module.isForDebugger;
    blank.language = module.language;
    module = std::move(blank);
  }
}

} // namespace

const Language kLanguage = {
    .name = "jellyfish", .extensions = {".jf"}, .lower = lowerFile, .startSession = startSession};

} // namespace ingot::jellyfish
