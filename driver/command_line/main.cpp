// What each command does. The work is done by the library in driver/; this prints and exits.
#include "driver/c_library.h"
#include "driver/cache.h"
#include "driver/command_line/arguments.h"
#include "driver/command_line/console.h"
#include "driver/command_line/launch.h"
#include "driver/command_line/progress.h"
#include "driver/command_line/startup.h"
#include "driver/compilation.h"
#include "driver/depfile.h"
#include "driver/failure.h"
#include "driver/foreign_code.h"
#include "driver/large_stack.h"
#include "driver/link.h"
#include "driver/messages.h"
#include "driver/output.h"

#include <csignal>

namespace ingot::driver {
namespace {

/// Goes as far as the options ask, and prints what each step has to say as soon as it is known.
Product compile(const Options& options, const Input& input, Sources& sources, PartCache& parts) {
  Compilation compilation(options, input, sources);
  Progress progress(options.printedPasses.empty());
  const bool hasOutput = options.command != Command::Check;

  progress.enter("reading the program");
  const Diagnostics diagnostics = compilation.lower();
  Product product = {.warnings = format(diagnostics, sources, options.messageStyle)};
  printMessages(product.warnings);
  if (diagnostics.hasErrors())
    exitWith(Status::BadSource);

  // Only now are all the files of the program known.
  if (hasOutput)
    protectSources(options, sources);
  if (hasOutput || options.showsWork()) {
    progress.enter("optimising");
    for (const Diagnostic& remark : compilation.runPasses(print))
      printMessages(format(remark, sources, options.messageStyle));
  }
  if (hasOutput) {
    progress.enter("generating code");
    std::vector<std::string> pieces = compilation.generateCode(parts);
    progress.enter("linking");
    product.bytes = compilation.link(std::move(pieces));
    if (options.emit == Emit::Library)
      product.header = makeHeader(options, compilation.exports());
  }
  if (options.timesPasses)
    printMessages(compilation.stopwatch().table());
  return product;
}

Product compileOnLargeStack(const Options& options, const Input& input, Sources& sources) {
  Product product;
  PartCache parts(options);
  runOnLargeStack([&] {
    reportCrashes();
    product = compile(options, input, sources, parts);
  });
  parts.store();
  return product;
}

void writeResult(const std::string& path, std::string_view bytes, bool executable) {
  if (path == kStandardStream)
    print(bytes);
  else
    writeFile(path, bytes, executable);
}

void build(const Options& options, const Input& input, Sources& sources) {
  // A limit on the size of files then gives an error like any other. `run` leaves the signal
  // alone, since the program would inherit the change.
  std::signal(SIGXFSZ, SIG_IGN);
  const Product product = compileOnLargeStack(options, input, sources);

  // An output that looked up to date beside an old depfile would not be built again.
  if (!options.depfile.empty()) {
    std::vector<std::string> inputs;
    for (const Lookup& lookup : sources.lookups()) {
      if (lookup.file || lookup.isData)
        inputs.push_back(lookup.path);
    }
    for (const std::string& file : findForeignFiles(options))
      inputs.push_back(file);
    writeResult(options.depfile, makeDepfile(options.output, inputs), /*executable=*/false);
  }
  if (options.emit == Emit::Library)
    writeFile(headerPathOf(options), product.header, /*executable=*/false);
  writeResult(options.output, product.bytes, options.emit == Emit::Executable);
}

[[noreturn]] void run(const Options& options, const Input& input, Sources& sources) {
  if (options.evaluates)
    launchEvaluator(sources[input.file], input.language, options);

  const RunCache cache(options, sources[input.file]);
  if (const std::optional<Product> kept = cache.find()) {
    printMessages(kept->warnings);
    launch(kept->bytes, options);
  }
  const Product product = compileOnLargeStack(options, input, sources);
  cache.store(product, sources);
  launch(product.bytes, options);
}

void obey(const Options& options, Sources& sources) {
  switch (options.command) {
  case Command::Build:
    return build(options, readInput(options, sources), sources);
  case Command::Run:
    run(options, readInput(options, sources), sources);
  case Command::Check:
    compileOnLargeStack(options, readInput(options, sources), sources);
    return;
  case Command::Repl:
    launchRepl(options);
  case Command::Config:
    return print(flagsForCCompiler(libraryFolder(*options.target), options.isDynamic) + '\n');
  }
}

} // namespace
} // namespace ingot::driver

int main(int count, char** words) {
  using namespace ingot::driver;
  prepareProcess();
  reportCrashes();

  Options options;
  ingot::Sources sources;
  try {
    parseCommandLine({words + 1, words + count}, options);
    obey(options, sources);
  } catch (const Failure& failure) {
    printMessages(format(failure, sources, options.messageStyle));
    exitWith(failure.status);
  } catch (const Fault& fault) {
    exitForFault(fault.description);
  }
}
