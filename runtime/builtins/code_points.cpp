// Strings of bytes, read as UTF-8.
#include "runtime/abi/primitives.h"
#include "runtime/builtins/arrays.h"
#include "runtime/builtins/strings.h"
#include "runtime/builtins/utf8.h"

#include "frontend/support/source.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace ingot::runtime {
namespace {

using abi::Value;

/// Up to this many bytes are read again each time, which is faster than finding their cursor.
constexpr size_t kShortLength = 32;

/// The first byte starts a code point, whatever it is.
int64_t countIn(std::string_view bytes) {
  return std::ssize(bytes) -
         (bytes.empty() ? 0 : std::ranges::count_if(bytes.substr(1), isContinuationByte));
}

/// The number of code points in some bytes, and the last place that was found in them.
class Cursor {
public:
  explicit Cursor(std::string_view bytes) : bytes_(bytes), count_(countIn(bytes)) {}

  int64_t count() const { return count_; }

  /// A string that grows shares its buffer with those that it grew from, so only the difference
  /// needs to be counted.
  void resize(size_t size) {
    if (size == bytes_.size())
      return;
    const auto [shorter, longer] = std::minmax({size, bytes_.size()});
    const std::string_view difference(bytes_.data() + shorter, longer - shorter);
    const int64_t starts =
        std::ssize(difference) - std::ranges::count_if(difference, isContinuationByte);
    count_ += size == longer ? starts : -starts;
    bytes_ = {bytes_.data(), size};
    if (offset_ >= shorter)
      offset_ = index_ = 0;
  }

  size_t seek(int64_t index) {
    if (count_ == std::ssize(bytes_))
      return index;
    const int step = index < index_ ? -1 : 1;
    while (index_ != index) {
      offset_ += step;
      if (offset_ == 0 || offset_ == bytes_.size() || !isContinuationByte(bytes_[offset_]))
        index_ += step;
    }
    return offset_;
  }

private:
  std::string_view bytes_;
  int64_t count_;
  int64_t index_ = 0;
  size_t offset_ = 0;
};

/// Cursors are kept by address, and so only until the next collection.
Cursor& cursorIn(std::string_view bytes) {
  static std::unordered_map<const char*, Cursor> cursors;
  static uint64_t collections = 0;
  if (std::exchange(collections, gc::collectionCount()) != gc::collectionCount())
    cursors = decltype(cursors)();
  Cursor& cursor = cursors.try_emplace(bytes.data(), bytes).first->second;
  cursor.resize(bytes.size());
  return cursor;
}

} // namespace

extern "C" {

int64_t ingot_code_point_count(Value string) {
  const std::string_view bytes = viewString(string);
  return bytes.size() <= kShortLength ? countIn(bytes) : cursorIn(bytes).count();
}

int64_t ingot_code_point_offset(Value string, int64_t index) {
  const std::string_view bytes = viewString(string);
  return static_cast<int64_t>(bytes.size() <= kShortLength ? Cursor(bytes).seek(index)
                                                           : cursorIn(bytes).seek(index));
}

bool ingot_string_less(Value left, Value right) {
  return viewString(left) < viewString(right);
}

Value ingot_text_as_string(Value text) {
  return makeString(encode(codePointsOf(text)));
}

} // extern "C"

} // namespace ingot::runtime
