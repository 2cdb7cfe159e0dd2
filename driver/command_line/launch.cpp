#include "driver/command_line/launch.h"

#include "driver/evaluator_request.h"
#include "driver/failure.h"
#include "driver/lowering_process.h"
#include "driver/output.h"

#include <cerrno>
#include <unistd.h>

namespace ingot::driver {
namespace {

/// Returns only if it fails.
void execute(const std::string& program, std::vector<std::string> words, const Options& options) {
  words.insert(words.end(), options.programArguments.begin(), options.programArguments.end());
  std::vector<char*> pointers(words.size() + 1);
  for (size_t i = 0; i < words.size(); ++i)
    pointers[i] = words[i].data();
  execvp(program.c_str(), pointers.data());
}

[[noreturn]] void executeEvaluator(EvaluatorRequest request, const Options& options) {
  request.architecture = hostTarget().name;
  request.searchPath = options.searchPath;
  request.refusesWarnings = options.refusesWarnings;
  std::vector<std::string> words = request.words();
  words.insert(words.begin(), evaluatorPath());
  words.push_back(options.input);
  execute(evaluatorPath(), std::move(words), options);
  failWithErrno(Status::Internal, "cannot start " + quote(evaluatorPath()));
}

} // namespace

void launchEvaluator(const SourceFile& source, const Language& language, const Options& options) {
  MemoryFile file(source.text);
  file.keepAcrossExec();
  executeEvaluator({.job = EvaluatorRequest::Job::Run,
                    .language = std::string(language.name),
                    .source = file.descriptor(),
                    .path = source.path},
                   options);
}

void launchRepl(const Options& options) {
  executeEvaluator({.language = std::string(options.language->name)}, options);
}

void launch(std::string_view executable, const Options& options) {
  MemoryFile file(executable);
  if (options.target->isHost()) {
    execute(file.path(), {options.input}, options);
    failWithErrno(Status::Internal, "cannot start the program");
  }

  std::string emulator = "qemu-" + std::string(options.target->name);
  file.keepAcrossExec();
  execute(emulator, {emulator, "-0", options.input, file.path()}, options);
  if (errno == ENOENT)
    fail(Status::Usage, "running this target needs " + emulator + "; install qemu-user");
  failWithErrno(Status::Internal, "cannot start " + emulator);
}

} // namespace ingot::driver
