#include "driver/depfile.h"

#include "driver/failure.h"

#include <set>

namespace ingot::driver {
namespace {

/// make would take these for a recipe, an assignment or the like, and has no escape for them that
/// ninja also knows.
constexpr std::string_view kInexpressible = "\n\r\t;=|\\";

std::string escape(const std::string& path) {
  if (size_t bad = path.find_first_of(kInexpressible); bad != std::string::npos)
    fail(Status::CannotWrite,
         "a depfile cannot name " + quote(path) + ", because of its " + quote(path.substr(bad, 1)));
  std::string text;
  for (char byte : path) {
    if (byte == ' ' || byte == '#' || byte == ':')
      text += '\\';
    else if (byte == '$')
      text += '$';
    text += byte;
  }
  return text;
}

} // namespace

std::string makeDepfile(const std::string& output, const std::vector<std::string>& inputs) {
  std::string rule = escape(output) + ':';
  std::string emptyRules;
  std::set<std::string_view> seen;
  for (const std::string& input : inputs) {
    if (!seen.insert(input).second)
      continue;
    rule += " \\\n  " + escape(input);
    if (seen.size() > 1)
      emptyRules += '\n' + escape(input) + ":\n";
  }
  return rule + '\n' + emptyRules;
}

} // namespace ingot::driver
