#include "frontend/sl/session.h"

#include "frontend/sl/lowering.h"

#include <algorithm>

namespace ingot::sl {
namespace {

/// The tokens up to the first function that follows a statement, which starts the next piece.
std::vector<Token> firstPieceOf(std::vector<Token> tokens) {
  int depth = 0;
  bool isInDeclaration = false;
  bool hasStatements = false;
  for (auto token = tokens.begin(); token != tokens.end(); ++token) {
    const TokenKind kind = token->kind;
    if (depth == 0 && !isInDeclaration) {
      isInDeclaration = kind == TokenKind::Function || kind == TokenKind::Load;
      if (isInDeclaration && hasStatements) {
        *token = {.kind = TokenKind::End, .span = token->span};
        tokens.erase(token + 1, tokens.end());
        break;
      }
      hasStatements |= !isInDeclaration;
    }
    if (kind == TokenKind::LeftBrace)
      ++depth;
    else if (kind == TokenKind::RightBrace)
      --depth;
    if (depth == 0 && (kind == TokenKind::RightBrace || kind == TokenKind::Semicolon))
      isInDeclaration = false;
  }
  return tokens;
}

class DialectSession final : public Session {
public:
  DialectSession(Dialect dialect, FrontendContext& context)
      : context_(context), library_(dialect, context) {}

  void lower(const Piece& piece, ir::Module& module) override {
    const ReadOptions options = {.dialect = library_.dialect(),
                                 .source = piece.isTyped ? Source::Prompt : Source::File,
                                 .persistent = &variables_};
    const Script script = readScript(piece.file, options, context_.sources, context_.diagnostics);
    if (context_.diagnostics.hasErrors())
      return;

    const Script noProgram;
    const Reach anything = {.isOpen = true, .seesFrames = true};
    Linker linker(module, context_, library_, noProgram, anything);
    sl::lower(linker, [&](Operations& code) {
      const ir::ValueId result = code.evaluate(script, piece.mode == 1);
      if (script.prompt() == nullptr)
        return result;
      return code.callHelper("_runPrompt", {linker.closureOf(*script.prompt())});
    });
    if (piece.isTyped)
      remember(script);
  }

  bool keepsText() const override { return false; }

  std::optional<size_t> measure(std::string_view text) const override {
    const std::vector<Token> tokens = firstPieceOf(scan({}, text, library_.dialect()));
    const size_t length = tokens.back().span.offset;
    Diagnostics diagnostics;
    parse(tokens, library_.dialect(), Source::Prompt, diagnostics);

    const bool endsInComment = tokens.size() > 1 && tokens.end()[-2].kind == TokenKind::OpenComment;
    const size_t end = endsInComment ? tokens.end()[-2].span.offset : text.size();
    const bool needsMore = diagnostics.hasErrors() && diagnostics.all().front().span.offset == end;
    return needsMore ? std::nullopt : std::optional(length);
  }

  std::vector<std::string> names() const override {
    std::vector<std::string> names(functions_.begin(), functions_.end());
    names.insert(names.end(), variables_.begin(), variables_.end());
    for (const auto& more : {library_.builtinNames(), keywordsOf(library_.dialect())})
      names.insert(names.end(), more.begin(), more.end());
    return names;
  }

  std::string_view delimiters() const override { return "()[]{},.;:+-*/%^!=<>&|@\""; }

private:
  void remember(const Script& script) {
    for (const std::string_view name : std::views::keys(script.definitions))
      functions_.emplace(name);
    if (script.prompt() == nullptr)
      return;
    for (const Variable& variable : script.prompt()->variables) {
      if (variable.isPersistent)
        variables_.emplace(variable.name);
    }
  }

  FrontendContext& context_;
  Library library_;
  Names functions_;
  Names variables_;
};

} // namespace

std::unique_ptr<Session> startSession(Dialect dialect, FrontendContext& context) {
  return std::make_unique<DialectSession>(dialect, context);
}

} // namespace ingot::sl
