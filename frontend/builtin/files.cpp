#include "frontend/builtin/files.h"

#include <map>

namespace ingot {

std::optional<std::string_view> builtinFile(std::string_view path) {
  using namespace std::string_view_literals;
  static const std::map<std::string_view, std::string_view> files = {
#include "builtin_files.inc"
  };

  auto found = files.find(path);
  if (found == files.end())
    return std::nullopt;
  return found->second;
}

} // namespace ingot
