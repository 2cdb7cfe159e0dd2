// The executable that serves an EvaluatorRequest. The runtime needs addresses that the compiler's
// own process cannot promise it. To the runtime, this is one more program.
#include "driver/evaluator/confinement.h"
#include "driver/evaluator/messages.h"
#include "driver/evaluator/repl.h"
#include "driver/evaluator_request.h"
#include "frontend/builtin/files.h"
#include "frontend/ir/text/report.h"
#include "frontend/languages.h"
#include "frontend/support/colours.h"
#include "runtime/abi/arities.h"
#include "runtime/abi/failure.h"
#include "runtime/eval/frontend_stack.h"
#include "runtime/eval/loader.h"
#include "runtime/eval/workspace.h"
#include "runtime/objects/calls.h"
#include "runtime/os/process.h"
#include "runtime/os/stream.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <sysexits.h>
#include <unistd.h>

namespace {
ingot::Language chosenLanguage;
} // namespace
constinit const ingot::Language& ingot_program_language = chosenLanguage;

namespace ingot::driver {
namespace {

using Job = EvaluatorRequest::Job;

/// Only the runtime's own shape exists at the start.
constexpr std::array<const char*, 1> kShapeNames = {""};

/// Leaves the program its own name and arguments.
EvaluatorRequest takeRequest() {
  std::span<const char* const> words = runtime::process.commandLine.subspan(1);
  const std::optional<EvaluatorRequest> request = EvaluatorRequest::take(words);
  const auto language =
      std::ranges::find(languages(), request ? request->language : "", &Language::name);
  if (language == languages().end()) {
    runtime::standardError.write(
        "This is a part of ingot: use 'ingot run --eval' or 'ingot repl'.\n");
    runtime::exitProgram(EX_USAGE);
  }

  chosenLanguage = **language;
  FrontendContext& context = eval::Workspace::get().context;
  context.searchPath = request->searchPath;
  context.builtinFile = builtinFile;
  runtime::process.commandLine = words;
  return *request;
}

/// The frontend writes to it, so it must not be on the program's stack.
struct Lowering {
  explicit Lowering(const EvaluatorRequest& request)
      : context{.sources = sources,
                .diagnostics = diagnostics,
                .searchPath = request.searchPath,
                .architecture = request.architecture,
                .builtinFile = builtinFile,
                .isLibrary = request.job == Job::CheckLibrary,
                .evaluator = &eval::Workspace::get().evaluator} {
    module.isForDebugger = request.job == Job::LowerForDebugger;
    module.language = request.language;
  }

  Sources sources;
  Diagnostics diagnostics;
  FrontendContext context;
  ir::Module module;
};

std::string readSource(int descriptor) {
  std::string text(lseek(descriptor, 0, SEEK_END), '\0');
  if (pread(descriptor, text.data(), text.size(), 0) != std::ssize(text))
    runtime::die("cannot read the source");
  close(descriptor);
  return text;
}

std::unique_ptr<Lowering> lowerSource(const EvaluatorRequest& request) {
  auto lowering = std::make_unique<Lowering>(request);
  const FileId file = lowering->sources.adopt(request.path, readSource(request.source));
  startConfinement(lowering->sources);
  eval::runOnFrontendStack([file, &target = *lowering] {
    lowerProgram(ingot_program_language, file, target.context, target.module);
  });
  endConfinement();
  return lowering;
}

[[noreturn]] void reportOnLowering(const EvaluatorRequest& request) {
  const std::unique_ptr<Lowering> lowering = lowerSource(request);
  const std::string report = ir::writeReport(lowering->module, lowering->context);
  std::FILE* file = fdopen(request.report, "w");
  if (file == nullptr || std::fwrite(report.data(), report.size(), 1, file) != 1 ||
      std::fclose(file) != 0)
    runtime::die("cannot hand the program to the compiler");
  runtime::exitProgram(EXIT_SUCCESS);
}

abi::Value loadProgram(const EvaluatorRequest& request) {
  const std::unique_ptr<Lowering> lowering = lowerSource(request);
  auto& [sources, diagnostics, context, module] = *lowering;
  if (request.refusesWarnings)
    diagnostics.refuseWarnings();
  runtime::standardError.write(render(diagnostics, sources, coloursOfStderr()));
  if (diagnostics.hasErrors())
    runtime::exitProgram(EX_DATAERR);

  useMessages(module.messages);
  return eval::load(
      module, {.sources = sources, .hasContinuations = ingot_program_language.hasContinuations});
}

/// It is not inlined, so that no continuation of the program's holds the request.
[[gnu::noinline]] abi::Value serveRequest() {
  const EvaluatorRequest request = takeRequest();
  if (request.job == Job::Repl)
    runRepl();
  if (request.job != Job::Run)
    reportOnLowering(request);
  return loadProgram(request);
}

void start() {
  runtime::call(serveRequest());
}

} // namespace
} // namespace ingot::driver

constinit const ingot::abi::Program ingot_program = {
    .main = ingot::driver::start,
    .shapeNames = std::data(ingot::driver::kShapeNames),
    .shapeCount = std::size(ingot::driver::kShapeNames),
    .wrongArgumentCount = ingot::driver::wrongArgumentCount.data(),
    .stackOverflow = ingot::driver::stackOverflow.data(),
    .outOfMemory = ingot::driver::outOfMemory.data(),
};

extern "C" constinit const bool ingot_may_start_threads = true;

constinit const uint8_t ingot_shape_arities[std::size(ingot::driver::kShapeNames)] = {};
