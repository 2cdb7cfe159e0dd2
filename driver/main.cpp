// The compiler from top to bottom: source, typed IR, object code, executable.
#include "codegen/analysis/remarks.h"
#include "codegen/llvm/backend.h"
#include "codegen/passes/pipeline.h"
#include "driver/failure.h"
#include "driver/input.h"
#include "driver/large_stack.h"
#include "driver/launch.h"
#include "driver/link.h"
#include "driver/options.h"
#include "driver/output.h"
#include "frontend/builtin/files.h"
#include "frontend/ir/printer.h"
#include "frontend/ir/sharing.h"

#include <algorithm>
#include <csignal>
#include <cstdio>

namespace ingot::driver {
namespace {

void report(const Diagnostics& diagnostics, const Sources& sources) {
  std::string text = render(diagnostics, sources);
  std::fwrite(text.data(), 1, text.size(), stderr);
  if (diagnostics.hasErrors())
    exitWith(Status::BadSource);
}

const Language& lower(const Options& options, Sources& sources, ir::Module& module) {
  Input input = readInput(options, sources);
  Diagnostics diagnostics;
  FrontendContext context{
      .sources = sources,
      .diagnostics = diagnostics,
      .searchPath = options.searchPath,
      .architecture = std::string(options.target->name),
      .builtinFile = builtinFile,
  };
  input.language.lower(input.file, context, module);
  report(diagnostics, sources);
  ir::publishSharedGlobals(module);
  return input.language;
}

void runPasses(const Options& options, const Sources& sources, ir::Module& module) {
  auto printIfAsked = [&](std::string_view pass, const ir::Module& current) {
    if (std::ranges::count(options.printedPasses, pass) > 0)
      print("; after " + std::string(pass) + '\n' + ir::print(current));
  };
  passes::PipelineOptions pipeline{
      .optimize = options.level > 0,
      .verify = options.verify,
      .skipped = options.skippedPasses,
      .afterPass = printIfAsked,
  };
  if (std::optional<std::string> fault = passes::runPipeline(module, pipeline))
    failInternally(*fault);
  if (options.remarks)
    for (const Diagnostic& remark : analysis::findRemarks(module))
      std::fputs(render(remark, sources).c_str(), stderr);
}

std::string generateCode(const Options& options, const Sources& sources, const ir::Module& module,
                         const std::filesystem::path& libraries) {
  backend::Options backendOptions{
      .architecture = options.target->architecture,
      .cpu = options.cpu,
      .level = options.level,
      .output = backend::OutputKind::Object,
      .runtimeBitcode = libraries / "inline.bc",
      .verify = options.verify,
  };
  if (options.emit == Emit::LlvmIr)
    backendOptions.output = backend::OutputKind::LlvmIr;
  else if (options.emit == Emit::Assembly)
    backendOptions.output = backend::OutputKind::Assembly;

  backend::Result result = backend::compile(module, sources, backendOptions);
  if (result.error)
    failInternally(*result.error);
  return std::move(result.bytes);
}

/// Goes as far as the options ask, and returns what that stage makes.
std::string compile(const Options& options) {
  Sources sources;
  ir::Module module;
  const Language& language = lower(options, sources, module);
  if (options.command == Command::Check) {
    if (options.remarks || !options.printedPasses.empty())
      runPasses(options, sources, module);
    return {};
  }
  // Only now are all the files of the program known.
  protectSources(options, sources);

  runPasses(options, sources, module);
  if (options.emit == Emit::TypedIr)
    return ir::print(module);

  std::filesystem::path libraries = libraryFolder(*options.target);
  std::string code = generateCode(options, sources, module, libraries);
  if (options.emit != Emit::Executable)
    return code;

  return linkExecutable(code, libraries, language.name,
                        ForeignCode(options, libraries, module, sources));
}

void execute(const Options& options) {
  if (options.command == Command::Repl)
    launchRepl(options);
  if (options.evaluates) {
    Sources sources;
    Input input = readInput(options, sources);
    launchEvaluator(sources[input.file].text, input.language, options);
  }

  // A limit on the size of files then gives an error like any other. `run` leaves the signal
  // alone, since the program would inherit the change.
  if (options.command == Command::Build)
    std::signal(SIGXFSZ, SIG_IGN);

  std::string product;
  runOnLargeStack([&] {
    reportCrashes();
    product = compile(options);
  });

  switch (options.command) {
  case Command::Build:
    if (options.output == kStandardStream)
      print(product);
    else
      writeFile(options.output, product, options.emit == Emit::Executable);
    return;
  case Command::Run:
    launch(product, options);
  case Command::Check:
  case Command::Repl:
    return;
  }
}

} // namespace
} // namespace ingot::driver

int main(int count, char** words) {
  using namespace ingot::driver;
  execute(parseCommandLine({words + 1, words + count}));
}
