// The session keeps the code of every word, and each input's module gets its own copy of those that
// it calls. So a word goes on using the words that it was defined with.
#include "frontend/yon/session.h"

#include "frontend/yon/lowering.h"
#include "frontend/yon/parser.h"
#include "frontend/yon/scanner.h"

namespace ingot::yon {
namespace {

class YonSession final : public Session {
public:
  explicit YonSession(FrontendContext& context) : context_(context) {}

  void lower(const Piece& piece, ir::Module& module) override {
    if (const std::optional<Program> program =
            parse(piece.file, context_.sources, Source::Prompt, vocabulary_, context_.diagnostics))
      yon::lower(*program, vocabulary_, inference_, module);
  }

  std::string prompt(bool isContinued) const override {
    return isContinued ? "       " : "(user) ";
  }

  std::optional<size_t> measure(std::string_view text) const override {
    Diagnostics ignored;
    return scan({}, text, ignored).isUnfinished ? std::nullopt : std::optional(text.size());
  }

  std::vector<std::string> names() const override {
    std::vector<std::string> names;
    for (const Word* word : std::views::values(vocabulary_.bindings()))
      names.push_back(word->name);
    return names;
  }

  std::string_view delimiters() const override { return "()[]{}:;\"`"; }

private:
  FrontendContext& context_;
  Vocabulary vocabulary_;
  Inference inference_;
};

} // namespace

std::unique_ptr<Session> startSession(FrontendContext& context) {
  return std::make_unique<YonSession>(context);
}

} // namespace ingot::yon
