#include "driver/input.h"

#include "driver/failure.h"
#include "frontend/languages.h"
#include "frontend/support/links.h"
#include "frontend/support/text_faults.h"

#include <algorithm>
#include <unistd.h>

namespace ingot::driver {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void failToRead(const std::string& name, std::error_code error) {
  fail(isTextFault(error) ? Status::BadSource : Status::CannotRead,
       "cannot read " + name + ": " + error.message());
}

FileId readStdin(Sources& sources) {
  std::string text;
  if (const std::error_code error = readSourceText(STDIN_FILENO, text))
    failToRead("standard input", error);
  return sources.add("<stdin>", std::move(text));
}

FileId readFile(const std::string& path, Sources& sources) {
  std::error_code error;
  FileId file = sources.load(path, error);
  if (!file)
    failToRead(quote(path), error);
  return file;
}

bool isNamedAsSource(const fs::path& path) {
  return languageOfFile(path.native()) || languageOfLibrary(path.native());
}

/// The name that tells a file's language. A link to a script often has no extension.
std::string tellingName(const std::string& path) {
  const std::vector<fs::path> names = chainOfLinks(path);
  const auto found = std::ranges::find_if(names, isNamedAsSource);
  return found != names.end() ? found->native() : path;
}

bool isSource(const std::string& output, const Options& options, const Sources& sources) {
  std::error_code ignored;
  if (output == kStandardStream || !fs::is_regular_file(output, ignored))
    return false;

  auto isOutput = [&](const std::string& path) { return fs::equivalent(path, output, ignored); };
  return isNamedAsSource(output) || isNamedAsSource(fs::canonical(output, ignored)) ||
         (options.input == kStandardStream && isOutput("/dev/stdin")) ||
         std::ranges::any_of(sources.lookups(), isOutput, &Lookup::path);
}

} // namespace

std::string languageNames() {
  std::vector<std::string_view> names;
  for (const Language* language : languages())
    names.push_back(language->name);
  return alternatives(names);
}

Input readInput(const Options& options, Sources& sources) {
  FileId file =
      options.input == kStandardStream ? readStdin(sources) : readFile(options.input, sources);
  const std::string name = tellingName(options.input);
  const Language* ofLibrary = languageOfLibrary(name);
  const Language* language = options.language ? options.language : languageOfFile(name);
  const bool isLibrary =
      ofLibrary && options.command == Command::Check && (!language || language == ofLibrary);
  if (!language && !ofLibrary)
    fail(Status::Usage, "cannot tell the language of " + quote(options.input) +
                            " from its extension; add --lang, which can be " + languageNames());
  if (!language && !isLibrary)
    fail(Status::Usage, quote(options.input) + " is a library; give a program that imports it, " +
                            "or use 'ingot check'");
  if (const std::error_code fault = faultOfText(sources[file]))
    failToRead(quote(sources[file].path), fault);
  return {file, isLibrary ? *ofLibrary : *language, isLibrary};
}

void protectSources(const Options& options, const Sources& sources) {
  if (isSource(options.depfile, options, sources))
    fail(Status::Usage, "the depfile would overwrite the source file " + quote(options.depfile));
  if (isSource(options.output, options, sources))
    fail(Status::Usage, "the output would overwrite the source file " + quote(options.output) +
                            "; choose another name with -o");
}

} // namespace ingot::driver
