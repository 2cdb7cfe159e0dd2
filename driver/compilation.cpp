#include "driver/compilation.h"

#include "codegen/analysis/remarks.h"
#include "codegen/llvm/backend.h"
#include "codegen/passes/pipeline.h"
#include "driver/debugger.h"
#include "driver/failure.h"
#include "driver/foreign_code.h"
#include "driver/link.h"
#include "driver/lowering_process.h"
#include "frontend/builtin/files.h"
#include "frontend/ir/sharing.h"
#include "frontend/ir/text/printer.h"
#include "frontend/ir/text/reader.h"
#include "frontend/languages.h"

#include <algorithm>

namespace ingot::driver {

Compilation::Compilation(const Options& options, const Input& input, Sources& sources)
    : options_(options), input_(input), sources_(sources) {
  module_.isForDebugger = options.writesDwarf && options.level == 0;
  module_.language = input.language.name;
}

bool Compilation::isIrText() const {
  return &input_.language == &ir::kText;
}

Diagnostics Compilation::lower() {
  Diagnostics diagnostics;
  FrontendContext context{
      .sources = sources_,
      .diagnostics = diagnostics,
      .searchPath = options_.searchPath,
      .architecture = std::string(options_.target->name),
      .builtinFile = builtinFile,
      .isLibrary = input_.isLibrary,
  };
  lowerProgram(input_.language, input_.file, context, module_);
  if (context.needsEvaluator)
    lowerInEvaluator(input_, context, module_);
  if (options_.refusesWarnings)
    diagnostics.refuseWarnings();
  // IR text shows a module after this.
  if (!diagnostics.hasErrors() && !isIrText())
    ir::publishSharedGlobals(module_);
  if (!diagnostics.hasErrors())
    exports_ = findExports(module_, options_, diagnostics);
  return diagnostics;
}

std::vector<Diagnostic>
Compilation::runPasses(const std::function<void(std::string_view text)>& show) {
  if (options_.chosenPasses) {
    if (const auto objection = passes::unfitPass(module_.stage, *options_.chosenPasses))
      fail(Status::Usage, *objection);
  }
  auto afterPass = [&](std::string_view pass, const ir::Module& current) {
    stopwatch_.lap(pass);
    if (std::ranges::count(options_.printedPasses, pass) > 0)
      show("; after " + std::string(pass) + '\n' + ir::print(current, sources_));
  };
  passes::PipelineOptions pipeline{
      .level = options_.level,
      .verify = options_.verify || isIrText(),
      .skipped = options_.skippedPasses,
      .chosen = options_.chosenPasses,
      .finishes = !options_.chosenPasses ||
                  (options_.command != Command::Check && options_.emit != Emit::TypedIr),
      .afterPass = afterPass,
  };
  if (std::optional<std::string> fault = passes::runPipeline(module_, pipeline))
    throw Fault{*fault};
  return options_.remarks ? analysis::findRemarks(module_) : std::vector<Diagnostic>();
}

std::vector<std::string> Compilation::generateCode(PartCache& cache) {
  switch (options_.emit) {
  case Emit::TypedIr:
    return {ir::print(module_, sources_)};
  case Emit::LlvmIr:
    return runBackend(backend::OutputKind::LlvmIr, cache);
  case Emit::Assembly:
    return runBackend(backend::OutputKind::Assembly, cache);
  case Emit::Object:
  case Emit::Library:
  case Emit::Executable:
    return runBackend(backend::OutputKind::Object, cache);
  }
  return {};
}

std::vector<std::string> Compilation::runBackend(backend::OutputKind output, PartCache& cache) {
  backend::Options backendOptions{
      .architecture = options_.target->architecture,
      .cpu = options_.cpu,
      .level = options_.level,
      .output = output,
      .runtimeBitcode = libraryFolder(*options_.target) / "inline.bc",
      .frontendSymbol = "ingot_language_" + module_.language,
      .libraryPrefix = options_.emit == Emit::Library ? libraryPrefixOf(options_) : "",
      .verify = options_.verify,
      .writesDwarf = options_.writesDwarf,
      .debuggerScript = module_.isForDebugger ? debuggerScript(module_.language) : "",
      .jobs = options_.jobs,
      .partSize = options_.partSize,
      .findPart = std::bind_front(&PartCache::find, &cache),
      .keepPart = std::bind_front(&PartCache::add, &cache),
      .afterStep = [&](std::string_view step) { stopwatch_.lap(step); },
  };
  for (const Export& function : exports_)
    backendOptions.exports.push_back(function.name);
  backend::Result result = backend::compile(module_, sources_, backendOptions);
  if (result.error)
    throw Fault{*result.error};
  return std::move(result.pieces);
}

std::string Compilation::link(std::vector<std::string> pieces) {
  std::string bytes;
  if (options_.emit == Emit::Executable) {
    auto explain = [&](std::string_view errors) { explainLinkErrors(errors, options_, module_); };
    bytes =
        linkExecutable(pieces, findForeignCode(options_), libraryFolder(*options_.target), explain);
  } else if (options_.emit == Emit::Library) {
    bytes = makeArchive(combineObjects(pieces));
  } else if (options_.emit == Emit::Object) {
    bytes = combineObjects(pieces);
  } else {
    return std::move(pieces.front());
  }
  stopwatch_.lap("link");
  return bytes;
}

} // namespace ingot::driver
