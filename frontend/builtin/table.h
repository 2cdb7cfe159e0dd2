// What embed.cmake fills. An executable keeps only the table that it uses.
#pragma once

#include <map>
#include <optional>
#include <string_view>

namespace ingot {

using FileTable = std::map<std::string_view, std::string_view>;

inline std::optional<std::string_view> findIn(const FileTable& files, std::string_view path) {
  const auto found = files.find(path);
  return found != files.end() ? std::optional(found->second) : std::nullopt;
}

} // namespace ingot
