#include "frontend/sl/library.h"

namespace ingot::sl {
namespace {

std::vector<std::string> pathsOf(Dialect dialect) {
  if (dialect == Dialect::Simple)
    return {"sl/common.nmsl", "sl/simple.nmsl"};
  return {"sl/common.nmsl",           "sl/nmsl/values.nmsl",  "sl/nmsl/numbers.nmsl",
          "sl/nmsl/collections.nmsl", "sl/nmsl/streams.nmsl", "sl/nmsl/network.nmsl",
          "sl/nmsl/http.nmsl"};
}

} // namespace

Library::Library(Dialect dialect, FrontendContext& context) : dialect_(dialect) {
  for (const std::string& path : pathsOf(dialect)) {
    const FileId file =
        context.sources.add("<built-in>/" + path, std::string(*context.builtinFile(path)));
    files_.push_back(
        readScript(file, {Dialect::Nmsl, Source::Library}, context.sources, context.diagnostics));
  }
}

const Function* Library::find(std::string_view name) const {
  for (const Script& file : files_) {
    if (const Function* function = file.find(name))
      return function;
  }
  return nullptr;
}

const Function* Library::builtin(std::string_view name) const {
  return namesHelper(name) ? nullptr : find(name);
}

const Function* Library::helper(std::string_view name) const {
  return namesHelper(name) ? find(name) : nullptr;
}

std::vector<std::string_view> Library::builtinNames() const {
  std::vector<std::string_view> names;
  for (const Script& file : files_) {
    for (const std::string_view name : std::views::keys(file.definitions)) {
      if (!namesHelper(name))
        names.push_back(name);
    }
  }
  return names;
}

} // namespace ingot::sl
