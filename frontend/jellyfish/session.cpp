// Lowers what is typed at the REPL, and what a program asks for as it runs: see evaluation.h. The
// first typed piece owns the library, as a program would.
#include "frontend/jellyfish/session.h"

#include "frontend/jellyfish/evaluation.h"
#include "frontend/jellyfish/lexer.h"
#include "frontend/jellyfish/prelude.h"
#include "frontend/jellyfish/variables.h"

#include <set>

namespace ingot::jellyfish {
namespace {

class JellyfishSession final : public Session {
public:
  explicit JellyfishSession(FrontendContext& context) : context_(context) {}

  void lower(const Piece& piece, ir::Module& module) override {
    const SourceFile& file = context_.sources[piece.file];
    Lexer lexer(file.text, piece.file);
    reader::Data data;
    const std::vector<DatumId> forms = readForms(lexer, data, context_.diagnostics);
    if (context_.diagnostics.hasErrors())
      return;

    const bool isFirstTyped = piece.isTyped && !isInteractive_;
    isInteractive_ |= piece.isTyped;
    keepsText_ = piece.isTyped;
    Facts facts = assumeFor(data);
    Unit unit = {.module = module,
                 .data = data,
                 .sources = context_.sources,
                 .facts = facts,
                 .path = file.path,
                 .isPiece = true,
                 .isInteractive = isInteractive_,
                 .ownsLibrary = isFirstTyped};
    if (piece.isTyped) {
      lowerTyped(unit, forms);
    } else if (static_cast<Request>(piece.mode) == Request::Listing) {
      lowerListing(unit);
    } else {
      relocate(data, file.path, lisp::integerOf(data[forms[0]]), lisp::integerOf(data[forms[1]]));
      Translation(unit).addOutline(forms[2]);
    }
  }

  bool keepsText() const override { return keepsText_; }

  std::string prompt(bool isContinued) const override {
    return isContinued ? "...   " : "[" + std::to_string(formCount_) + "]> ";
  }

  std::optional<size_t> measure(std::string_view text) const override {
    Lexer lexer(text);
    return measureForm(lexer);
  }

  std::vector<std::string> names() const override {
    std::vector<std::string> names(variables_.begin(), variables_.end());
    for (const Builtin builtin : kAllBuiltins)
      names.emplace_back(nameOf(builtin));
    return names;
  }

private:
  /// At the REPL anything can happen to any name. A program has a global for each name that a piece
  /// may find bound, and for each builtin that is a value.
  Facts assumeFor(const reader::Data& data) const {
    Facts facts;
    const auto assumeVariable = [&](std::string_view name) {
      if (isInteractive_ || context_.hasGlobal(name))
        facts.noteBinding(name);
      facts.noteVolatile(name);
    };
    for (const DatumId form : data.ids()) {
      if (data[form].kind == reader::DatumKind::Symbol)
        assumeVariable(data[form].text);
    }
    for (const Builtin builtin : kAllBuiltins) {
      if (isInteractive_)
        assumeVariable(nameOf(builtin));
      if (isInteractive_ || context_.hasGlobal(globalNameOf(builtin)))
        facts.noteValue(nameOf(builtin));
    }
    facts.noteEvaluation();
    return facts;
  }

  void lowerTyped(Unit& unit, Forms forms) {
    std::vector<std::string_view> newVariables;
    for (const std::string& name : std::views::keys(unit.facts.names())) {
      if (variables_.insert(name).second)
        newVariables.push_back(name);
    }
    Translation translation(unit);
    for (const DatumId form : forms)
      translation.addTopLevel(form);
    translation.finish();
    addPrelude(translation, newVariables);
    formCount_ += forms.size();
  }

  void lowerListing(Unit& unit) const {
    for (const std::string& name : variables_)
      unit.facts.noteBinding(name);
    Code code(unit, unit.module.addFunction({.name = "<symbols>", .isLibrary = true}));
    unit.module.initializers.push_back(code.function());
    listBindings(code);
    code.ret(code.undef());
  }

  /// Puts every form at its `eval`. An executable has no sources, so a blank line stands in.
  void relocate(reader::Data& data, const std::string& path, uint32_t line, uint32_t column) {
    FileId& file = blankLines_[{line, column}];
    if (!file)
      file = context_.sources.add(path, std::string(column, ' '), line);
    for (const DatumId form : data.ids())
      data[form].span = {file, column - 1, 1};
  }

  FrontendContext& context_;
  bool isInteractive_ = false;
  bool keepsText_ = true;
  size_t formCount_ = 0;
  /// Every name that has been typed.
  std::set<std::string> variables_;
  std::map<std::pair<uint32_t, uint32_t>, FileId> blankLines_;
};

} // namespace

std::unique_ptr<Session> startSession(FrontendContext& context) {
  return std::make_unique<JellyfishSession>(context);
}

} // namespace ingot::jellyfish
