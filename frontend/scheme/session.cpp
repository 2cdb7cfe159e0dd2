#include "frontend/scheme/session.h"

#include "frontend/reader/scheme_lexer.h"
#include "frontend/scheme/environments.h"
#include "frontend/scheme/expand/body.h"
#include "frontend/scheme/macros/stage.h"

namespace ingot::scheme {
namespace {

/// The modes that (ingot eval) passes. Any other is the environment in which to evaluate the datum.
/// Each comment gives the datum, and the result.
enum Request : int8_t {
  Start = -1,    ///< The manifest.
  Import = -2,   ///< A list of import sets; an `EnvironmentHandle`.
  Copy = -3,     ///< An environment; the handle of a mutable one.
  ReadFile = -4, ///< A path; a `LoadedFile`.
  LoadForm = -5, ///< A list of what that has answered and an environment. It takes the next form.
};

int64_t indexIn(const reader::Datum& number) {
  return std::stoll(number.text);
}

/// The name that a form which looks like a `define` gives, or null.
const Syntax* definedBy(const Syntax* form) {
  if (!form->startsWith("define") || form->length < 2)
    return nullptr;
  const Syntax* target = form->cdr()->car();
  const Syntax* name = target->isPair() ? target->car() : target;
  return name->identifier() != nullptr ? name : nullptr;
}

/// The forms of a file that `load` has yet to start. The program holds it, since a continuation may
/// return into that `load` at any time.
struct LoadedFile final : Correspondent {
  /// Its own address, or 0 if no form is left.
  std::optional<Message> answer(std::span<const Message> /*arguments*/) override {
    if (next < forms.size())
      return std::bit_cast<int64_t>(this);
    forms = SyntaxList();
    region = nullptr;
    return 0;
  }

  void forEachHeld(const Visitor& visit) const override {
    if (region != nullptr)
      visit.holder(*region);
  }
  void letGo() override { region = nullptr; }

  std::shared_ptr<Region> region = std::make_shared<Region>();
  SyntaxList forms;
  size_t next = 0;
};

/// Keeps an environment for as long as the program holds it.
class EnvironmentHandle final : public Correspondent {
public:
  explicit EnvironmentHandle(Unit& unit) : unit_(unit), region_(unit.topLevel.region->shared()) {}

  /// The index of the environment.
  std::optional<Message> answer(std::span<const Message> /*arguments*/) override {
    return std::bit_cast<Environments::Index>(&unit_);
  }

  void forEachHeld(const Visitor& visit) const override { visit.holder(*region_); }
  void letGo() override { region_ = nullptr; }

private:
  Unit& unit_;
  std::shared_ptr<Region> region_;
};

class SchemeSession final : public Session {
public:
  explicit SchemeSession(FrontendContext& context)
      : expander_(context), environments_(std::make_unique<Environments>(expander_)),
        stage_(expander_, [this](const Unit& library, Agenda& agenda) {
          environments_->scheduleWithImports(library, agenda);
        }) {
    expander_.isBetweenPieces = true;
    expander_.compileTime.liveStage = &stage_;
  }

  void lower(const Piece& piece, ir::Module& module) override {
    const bool wasAdvising = std::exchange(expander_.advisesOnAwaited, piece.isTyped);
    lowerWith(module, [&] { piece.isTyped ? expandTyped(piece.file) : serve(piece); });
    expander_.advisesOnAwaited = wasAdvising;
  }

  void finishPiece() override {
    stage_.noteLoaded();
    if (agenda_.isIdle())
      unfinished_.clear();
  }

  void noteFailure() override { expander_.libraries.forgetRecent(); }

  void lowerRecovery(ir::Module& module) override {
    lowerWith(module, [&] { agenda_.add({.value = expander_.callHelper("recover", {}, {})}); });
  }

  std::optional<size_t> measure(std::string_view text) const override {
    reader::TextSource source(text);
    reader::SchemeLexer lexer(source);
    reader::Data data;
    const reader::ReadResult result = reader::readDatum(lexer, data);
    if (result.error && result.error->isIncomplete)
      return std::nullopt;
    return result.error || !result.datum ? text.size() : source.offset();
  }

  std::vector<std::string> names() const override {
    std::vector<std::string> names = {"import", "define-library", "library"};
    for (const Identifier* name : environments_->interactionNames())
      names.emplace_back(name->name);
    return names;
  }

private:
  /// `expand` adds the piece's forms to the agenda, or reports an error and adds none.
  void lowerWith(ir::Module& module, const std::function<void()>& expand) {
    Diagnostics& diagnostics = expander_.context.diagnostics;
    if (expander_.isBetweenPieces)
      forgetDead();
    const Expander::Piece piece(expander_);
    LiveData outer = std::exchange(live_, {});
    try {
      expand();
    } catch (const SyntaxError& error) {
      expander_.report(error);
    }
    if (diagnostics.hasErrors())
      expander_.libraries.forgetRecent();
    else
      stage_.lower(module, live_);
    live_ = std::move(outer);
    unfinished_.push_back(expander_.region);
  }

  /// That reads every note that is left, so it waits for as many pieces.
  void forgetDead() {
    constexpr size_t kLeastWait = 256;
    if (piecesUntilForgetting_-- == 0)
      piecesUntilForgetting_ =
          kLeastWait + environments_->forgetDead() + expander_.compileTime.forgetDeadProperties();
  }

  void serve(const Piece& piece) {
    const reader::Data& data = *piece.data;
    const reader::Datum& whole = data[{0}];
    expander_.limits.allowFor(data.size());
    switch (piece.mode) {
    case Start:
      return environments_->start(decodeManifest(data));
    case Import:
      return giveEnvironment(environments_->import(data));
    case Copy:
      return giveEnvironment(environments_->copy(indexIn(whole)));
    case ReadFile:
      return readFile(whole.text);
    case LoadForm:
      return loadForm(*std::bit_cast<LoadedFile*>(indexIn(data[whole.items[0]])),
                      indexIn(data[whole.items[1]]));
    default:
      return evaluate(data, piece.mode);
    }
  }

  /// Schedules the libraries that they need, and leaves the forms to the caller.
  std::vector<TopLevelForm> expand(SyntaxSpan source, Environments::Index index) {
    return expand(source, (*environments_)[index]);
  }

  std::vector<TopLevelForm> expand(SyntaxSpan source, Unit& unit) {
    const Expander::Excursion excursion(expander_, unit.topLevel);
    expander_.region->keep(*unit.topLevel.region);
    std::vector<TopLevelForm> forms;
    try {
      Body(expander_).expandTopLevel(source, unit, forms);
      if (expander_.context.diagnostics.hasErrors())
        throw SyntaxError{};
    } catch (const SyntaxError&) {
      Environments::abandonImports(unit);
      throw;
    }
    environments_->schedule(unit, agenda_);
    return forms;
  }

  void evaluate(const reader::Data& data, Environments::Index index) {
    const std::array source = {expander_.syntax.convert(data, {0}, &live_)};
    if (Unit* standIn = environments_->standInFor(data, index)) {
      try {
        return addWithResult(expand(source, *standIn));
      } catch (const SyntaxError&) {
        expander_.context.diagnostics = {};
      }
    }
    addWithResult(expand(source, index));
  }

  void addWithResult(std::vector<TopLevelForm> forms) {
    if (!forms.empty())
      forms.back().isResult = forms.back().variable == nullptr;
    for (const TopLevelForm& form : forms)
      agenda_.add(form);
  }

  void expandTyped(FileId file) {
    expander_.files.tieToRegion(file);
    if (expander_.libraries.findBuiltin("(ingot repl)") == nullptr)
      expander_.libraries.importHelpers("repl", {});
    std::vector<TopLevelForm> forms =
        expand(expander_.syntax.read(expander_.context.sources, file), Environments::kInteraction);
    if (!forms.empty() && forms.back().variable == nullptr)
      forms.back().value =
          expander_.callHelper("echo", {forms.back().value}, forms.back().value->span);
    for (const TopLevelForm& form : forms)
      agenda_.add(form);
  }

  void give(std::shared_ptr<Correspondent> correspondent) {
    const Syntax* result = expander_.syntax.atom(
        {.kind = reader::DatumKind::Bytevector,
         .kept = expander_.context.evaluator->keep(std::move(correspondent))});
    agenda_.add({.value = expander_.core.add({}, Quotation{result}), .isResult = true});
  }

  void giveEnvironment(Unit& unit) {
    environments_->schedule(unit, agenda_);
    give(std::make_shared<EnvironmentHandle>(unit));
  }

  void readFile(const std::string& path) {
    auto loaded = std::make_shared<LoadedFile>();
    expander_.region->keep(*loaded->region);
    {
      const Expander::InRegion own(expander_, loaded->region);
      loaded->forms = expander_.files.readAtRunTime(path);
    }
    give(std::move(loaded));
  }

  void loadForm(LoadedFile& file, Environments::Index index) {
    expander_.region->keep(*file.region);
    const size_t position = file.next++;
    const SyntaxSpan rest = SyntaxSpan(file.forms).subspan(position);
    if (position == 0 || file.forms[position - 1]->startsWith("import"))
      claimNames(rest, index);
    expander_.limits.allowFor(rest.front()->span.length);
    for (const TopLevelForm& form : expand(rest.first(1), index))
      agenda_.add(form);
  }

  /// As in a program, a file's own definition of an imported name also serves the procedures that
  /// come before it.
  void claimNames(SyntaxSpan forms, Environments::Index index) {
    TopLevel& topLevel = (*environments_)[index].topLevel;
    for (const Syntax* form : forms) {
      const Syntax* name = topLevel.isOpen ? definedBy(form) : nullptr;
      const auto found = name != nullptr ? Environment::resolve(name, {&topLevel}) : std::nullopt;
      if (found && found->importer != nullptr &&
          (found->isEveryday || std::holds_alternative<Variable*>(found->binding)))
        expander_.takeOverImport(topLevel, found->identifier, form->span);
    }
  }

  Expander expander_;
  /// Even `names` may have to make one.
  std::unique_ptr<Environments> environments_;
  Stage stage_;
  Agenda& agenda_ = stage_.agenda;
  LiveData live_;
  /// Of the pieces that have yet to be loaded or reported, or that have left forms on the agenda.
  std::vector<std::shared_ptr<Region>> unfinished_;
  size_t piecesUntilForgetting_ = 0;
};

} // namespace

std::unique_ptr<Session> startSession(FrontendContext& context) {
  return std::make_unique<SchemeSession>(context);
}

} // namespace ingot::scheme
