#include "frontend/sl/reach.h"

#include <algorithm>

namespace ingot::sl {
namespace {

/// The value of string literals that `+` joins.
std::optional<std::string> constantText(const Expression& expression) {
  std::optional<std::string> text;
  if (expression.form == Expression::Form::Group)
    text = constantText(expression.operands.front());
  else if (expression.token.kind == TokenKind::String)
    text = expression.token.value;

  for (const Step& step : expression.steps) {
    if (!text || step.form != Step::Form::Operator || step.token.kind != TokenKind::Plus)
      return std::nullopt;
    const std::optional<std::string> more = constantText(step.operands.front());
    if (!more)
      return std::nullopt;
    *text += *more;
  }
  return text;
}

class Finder {
public:
  Finder(const Script& program, const Library& library, Sources& sources)
      : program_(program), library_(library), sources_(sources) {}

  Reach run() {
    reach("main");
    while (!pending_.empty()) {
      const Function* function = pending_.back();
      pending_.pop_back();
      for (const Expression* mention : function->mentions) {
        if (!takeKnownText(*mention))
          reach(mention->token.text);
      }
    }
    return std::move(reach_);
  }

private:
  void reach(std::string_view name) {
    if (!reached_.insert(name).second)
      return;
    if (const Function* function = program_.find(name)) {
      pending_.push_back(function);
    } else if (const Function* builtin = library_.builtin(name)) {
      pending_.push_back(builtin);
      reach_.seesFrames |=
          name == "stacktrace" || name == "stackTrace" || name == "helloEqualsWorld";
      if (name == "defineFunction" || name == "eval")
        open();
    }
  }

  void open() {
    reach_.isOpen = reach_.seesFrames = true;
    for (const std::string_view name : std::views::keys(program_.definitions))
      reach(name);
  }

  bool namesLanguage(const Expression& argument) const {
    const std::optional<std::string> name = constantText(argument);
    return name == "sl" || (name == "nmsl" && library_.dialect() == Dialect::Nmsl);
  }

  bool takeKnownText(const Expression& mention) {
    const std::string_view name = mention.token.text;
    const Step* call = mention.firstCall();
    if (call == nullptr || program_.find(name) != nullptr)
      return false;
    const std::vector<Expression>& arguments = call->operands;
    const bool defines = name == "defineFunction" && arguments.size() == 1;
    const bool evaluates = name == "eval" && arguments.size() == 2 && namesLanguage(arguments[0]);
    std::optional<std::string> text =
        defines || evaluates ? constantText(arguments.back()) : std::nullopt;
    if (!text)
      return false;

    Diagnostics diagnostics;
    const FileId file = sources_.add("<" + std::string(name) + ">", std::move(*text));
    KnownText& known = reach_.texts[&mention] = {
        .script = readScript(file, {library_.dialect()}, sources_, diagnostics),
        .runsMain = evaluates};
    if (diagnostics.hasErrors()) {
      const Diagnostic& first = diagnostics.all().front();
      known.error = placeOf(first.span, sources_) + first.message;
      return true;
    }
    for (const auto& [defined, function] : known.script.definitions) {
      reach_.redefined.insert(defined);
      reach(defined);
      pending_.push_back(function);
    }
    return true;
  }

  const Script& program_;
  const Library& library_;
  Sources& sources_;
  Reach reach_;
  std::set<std::string_view> reached_;
  std::vector<const Function*> pending_;
};

} // namespace

Reach findReach(const Script& program, const Library& library, Sources& sources) {
  return Finder(program, library, sources).run();
}

} // namespace ingot::sl
