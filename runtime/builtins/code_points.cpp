// Strings of bytes, read as UTF-8.
#include "runtime/abi/primitives.h"
#include "runtime/builtins/arrays.h"
#include "runtime/builtins/strings.h"
#include "runtime/builtins/utf8.h"

#include "frontend/support/source.h"

#include <algorithm>
#include <array>

namespace ingot::runtime {
namespace {

using abi::Value;

/// The last place that was found in a string. It is no root, so it lasts until a collection.
struct Cursor {
  Value string = abi::kAbsent;
  uint64_t collections = 0;
  int64_t count = 0;
  int64_t index = 0;
  size_t offset = 0;
};

/// A few, so that a loop can walk through several strings at once.
constinit std::array<Cursor, 4> cursors;
constinit size_t oldestCursor = 0;

/// The first byte starts a code point, whatever it is.
int64_t countIn(std::string_view bytes) {
  return std::ssize(bytes) -
         (bytes.empty() ? 0 : std::ranges::count_if(bytes.substr(1), isContinuationByte));
}

Cursor& cursorIn(Value string, std::string_view bytes) {
  const uint64_t collections = gc::collectionCount();
  for (Cursor& cursor : cursors) {
    if (cursor.string == string && cursor.collections == collections)
      return cursor;
  }
  return cursors[oldestCursor++ % cursors.size()] = {string, collections, countIn(bytes)};
}

} // namespace

extern "C" {

int64_t ingot_code_point_count(Value string) {
  constexpr size_t kShortLength = 16;
  const std::string_view bytes = viewString(string);
  return bytes.size() <= kShortLength ? countIn(bytes) : cursorIn(string, bytes).count;
}

int64_t ingot_code_point_offset(Value string, int64_t index) {
  const std::string_view bytes = viewString(string);
  Cursor& cursor = cursorIn(string, bytes);
  if (cursor.count == std::ssize(bytes))
    return index;
  const int step = index < cursor.index ? -1 : 1;
  while (cursor.index != index) {
    cursor.offset += step;
    if (cursor.offset == 0 || cursor.offset == bytes.size() ||
        !isContinuationByte(bytes[cursor.offset]))
      cursor.index += step;
  }
  return static_cast<int64_t>(cursor.offset);
}

bool ingot_string_less(Value left, Value right) {
  return viewString(left) < viewString(right);
}

Value ingot_text_as_string(Value text) {
  return makeString(encode(codePointsOf(text)));
}

} // extern "C"

} // namespace ingot::runtime
