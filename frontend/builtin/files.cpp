#include "frontend/builtin/files.h"
#include "frontend/builtin/table.h"

namespace ingot {

std::optional<std::string_view> builtinFile(std::string_view path) {
  using namespace std::string_view_literals;
  static const FileTable files = {
#include "builtin_files.inc"
  };
  return findIn(files, path);
}

} // namespace ingot
