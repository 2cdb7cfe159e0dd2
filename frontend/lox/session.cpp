#include "frontend/lox/session.h"

#include "frontend/lox/loader.h"
#include "frontend/lox/lowering.h"
#include "frontend/lox/natives.h"
#include "frontend/lox/parser.h"
#include "frontend/lox/resolver.h"

#include <set>

namespace ingot::lox {
namespace {

bool hasOpenBrackets(FileId file, std::string_view text) {
  Diagnostics ignored;
  Scanner scanner(file, text, ignored);
  int64_t depth = 0;
  for (Token token = scanner.next(); token.kind != TokenKind::End; token = scanner.next()) {
    if (token.kind == TokenKind::LeftParen || token.kind == TokenKind::LeftBrace)
      ++depth;
    else if (token.kind == TokenKind::RightParen || token.kind == TokenKind::RightBrace)
      --depth;
  }
  return depth > 0;
}

class LoxSession final : public Session {
public:
  explicit LoxSession(FrontendContext& context) : context_(context) {}

  void lower(const Piece& piece, ir::Module& module) override {
    bool declaresLoad = declaresLoad_;
    Program program = parseWithLoads(piece.file, context_, declaresLoad, Source::Prompt);
    if (context_.diagnostics.hasErrors())
      return;

    // The warnings are all about globals, which another piece may define.
    Diagnostics found;
    Table<Variable> variables = resolve(program, found);
    for (const Diagnostic& diagnostic : found.all()) {
      if (diagnostic.severity == Severity::Error)
        context_.diagnostics.error(diagnostic.span, diagnostic.message).notes = diagnostic.notes;
    }
    if (found.hasErrors())
      return;

    for (const VariableId id : variables.ids()) {
      if (Variable& variable = variables[id]; variable.isGlobal) {
        variable.needsNative = isNative(variable.name) && !context_.hasGlobal(variable.name);
        globals_.emplace(variable.name);
      }
    }
    declaresLoad_ = declaresLoad;
    lox::lower(program, variables, module);
  }

  std::optional<size_t> measure(std::string_view text) const override {
    Sources sources;
    Diagnostics diagnostics;
    const FileId file = sources.add("", std::string(text));
    parse(file, sources, diagnostics, Source::Prompt);
    if (!diagnostics.hasErrors())
      return text.size();

    const Diagnostic& error = diagnostics.all().front();
    const bool isAtEnd = error.span.offset >= sources[file].text.size();
    // A statement that lacks only its `;` is a slip, and would swallow the next.
    const bool isSlip =
        error.message.starts_with("Expect ';'") && !hasOpenBrackets(file, sources[file].text);
    return isAtEnd && !isSlip ? std::nullopt : std::optional(text.size());
  }

  std::vector<std::string> names() const override {
    std::vector<std::string> names(globals_.begin(), globals_.end());
    for (const std::vector<std::string_view>& more : {nativeNames(), keywords()})
      names.insert(names.end(), more.begin(), more.end());
    return names;
  }

  std::string_view delimiters() const override { return "(){},.;-+/*!=<>\""; }

private:
  FrontendContext& context_;
  std::set<std::string> globals_;
  bool declaresLoad_ = false;
};

} // namespace

std::unique_ptr<Session> startSession(FrontendContext& context) {
  return std::make_unique<LoxSession>(context);
}

} // namespace ingot::lox
