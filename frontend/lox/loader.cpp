#include "frontend/lox/loader.h"

#include "frontend/support/links.h"
#include "frontend/support/text_faults.h"

#include <algorithm>
#include <set>

namespace ingot::lox {
namespace {

using std::filesystem::path;

bool isDeclarationOfLoad(const Statement& statement) {
  const auto hasThatName = [](const auto& form) {
    if constexpr (requires { form.name; })
      return form.name.token.text == kLoadName;
    return false;
  };
  return std::visit(hasThatName, statement.form);
}

/// The string of `load("path");`, or null for any other statement.
const Token* pathLoadedBy(const Statement& statement) {
  const auto* expression = std::get_if<Expression>(&statement.form);
  if (expression == nullptr || expression->steps.size() != 1)
    return nullptr;
  const auto* callee = std::get_if<Name>(&expression->head);
  const auto* call = std::get_if<Call>(&expression->steps.front());
  if (callee == nullptr || callee->token.text != kLoadName || call == nullptr ||
      call->arguments.values.size() != 1)
    return nullptr;
  const Expression& argument = call->arguments.values.front();
  const auto* literal = std::get_if<Literal>(&argument.head);
  const bool isString = literal != nullptr && literal->token.kind == TokenKind::String;
  return isString && argument.steps.empty() ? &literal->token : nullptr;
}

class Loader {
public:
  Loader(FrontendContext& context, bool& declaresLoad)
      : context_(context), declaresLoad_(declaresLoad) {}

  Program run(FileId file, Source source) {
    Program whole;
    for (take(file, source); !pending_.empty();) {
      Statement statement = std::move(pending_.back());
      pending_.pop_back();
      const Token* name = declaresLoad_ ? nullptr : pathLoadedBy(statement);
      if (name == nullptr)
        whole.push_back(std::move(statement));
      else if (const FileId loaded = read(*name))
        take(loaded, Source::File);
    }
    return whole;
  }

private:
  /// Puts the statements of a file before all that are pending, unless it has been taken.
  void take(FileId file, Source source) {
    const std::string& spelling = context_.sources[file].path;
    std::error_code isNoFile;
    const path real = std::filesystem::canonical(spelling, isNoFile);
    if (!taken_.insert(isNoFile ? path(spelling) : real).second)
      return;
    Program statements = parse(file, context_.sources, context_.diagnostics, source);
    declaresLoad_ |= std::ranges::any_of(statements, isDeclarationOfLoad);
    std::move(statements.rbegin(), statements.rend(), std::back_inserter(pending_));
  }

  /// Reports an error if it gives no file.
  FileId read(const Token& name) {
    const std::string text(name.text.substr(1, name.text.size() - 2));
    std::vector<path> folders = {realFolderOf(context_.sources[name.span.file].path)};
    folders.insert(folders.end(), context_.searchPath.begin(), context_.searchPath.end());
    const auto folder = std::ranges::find_if(
        folders, [&](const path& each) { return context_.sources.exists(each / text); });
    if (folder == folders.end()) {
      context_.diagnostics.error(name.span, "Can't find '" + text +
                                                "' beside this file, or in a folder given by -I.");
      return {};
    }

    const std::string found = *folder / text;
    std::error_code error;
    const FileId file = context_.sources.load(found, error);
    if (file)
      error = faultOfText(context_.sources[file]);
    if (file && !error)
      return file;
    context_.diagnostics.error(name.span, "Can't read '" + found + "': " + error.message() + '.');
    return {};
  }

  FrontendContext& context_;
  bool& declaresLoad_;
  /// The next is the last.
  std::vector<Statement> pending_;
  std::set<path> taken_;
};

} // namespace

Program parseWithLoads(FileId file, FrontendContext& context, bool& declaresLoad, Source source) {
  return Loader(context, declaresLoad).run(file, source);
}

} // namespace ingot::lox
