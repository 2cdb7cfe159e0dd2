// Gives any bytes to a front end, as a file and as what is typed at its REPL. They must end as
// located diagnostics or as a module, which must be valid before the passes and after them.
#include "codegen/passes/pipeline.h"
#include "frontend/builtin/files.h"
#include "frontend/ir/session.h"
#include "frontend/ir/sharing.h"
#include "frontend/ir/verifier.h"
#include "frontend/languages.h"
#include "test/fuzz/require.h"

#include <algorithm>

namespace ingot::fuzz {
namespace {

const Language* language = nullptr;

class Trial {
public:
  void compile(std::string_view text, bool runsPasses) {
    ir::Module module;
    language->lower(sources_.add("input", std::string(text)), context_, module);
    if (!isAccepted())
      return;
    requireNo(ir::verify(module));
    if (!runsPasses)
      return;
    ir::publishSharedGlobals(module);
    passes::runPipeline(module, {});
    requireNo(ir::verify(module));
  }

  void type(std::string_view text) {
    if (!session_)
      session_ = language->startSession(context_);
    while (!text.empty()) {
      const size_t length = session_->measure(text).value_or(text.size());
      require(length > 0 && length <= text.size(), "a piece has an impossible length");
      const FileId file = sources_.add("input", std::string(text.substr(0, length)));
      text.remove_prefix(length);

      diagnostics_ = {};
      ir::Module module;
      session_->lower({.file = file, .isTyped = true}, module);
      if (isAccepted())
        requireNo(ir::verify(module));
    }
  }

private:
  static void requireNo(const std::optional<std::string>& fault) {
    require(!fault, fault.value_or(""));
  }

  bool isAccepted() const {
    const std::string messages = render(diagnostics_, sources_);
    for (const Diagnostic& diagnostic : diagnostics_.all()) {
      const Span span = diagnostic.span;
      require(span.file && span.offset <= sources_[span.file].text.size(),
              "a diagnostic has no place:\n" + messages);
    }
    return !diagnostics_.hasErrors();
  }

  Sources sources_;
  Diagnostics diagnostics_;
  FrontendContext context_ = {.sources = sources_,
                              .diagnostics = diagnostics_,
                              .architecture = "x86_64",
                              .builtinFile = builtinFile,
                              .hasGlobal = [](std::string_view) { return false; }};
  std::unique_ptr<Session> session_;
};

/// Starting a session loads a library, so one serves a run of inputs.
void typeInSharedSession(std::string_view text) {
  constexpr size_t kInputsPerSession = 100;
  static std::unique_ptr<Trial> trial;
  static size_t inputs = 0;
  if (inputs++ % kInputsPerSession == 0)
    trial = std::make_unique<Trial>();
  trial->type(std::string(text) + '\n');
}

} // namespace

/// libFuzzer leaves alone the options that start with two dashes.
extern "C" int LLVMFuzzerInitialize(const int* count, char*** words) {
  for (const Language* candidate : languages()) {
    if (std::count(*words, *words + *count, "--lang=" + std::string(candidate->name)) > 0)
      language = candidate;
  }
  require(language != nullptr, "name a language with --lang=");
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) {
  // A whole file takes far longer than a typed piece, and the passes longer again.
  constexpr size_t kShares = 32;
  constexpr size_t kSharesAsFiles = 3;
  if (const size_t share = size % kShares; share < kSharesAsFiles)
    Trial().compile({bytes, size}, /*runsPasses=*/share == 0);
  else
    typeInSharedSession({bytes, size});
  return 0;
}

} // namespace ingot::fuzz
