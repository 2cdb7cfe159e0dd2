// Where a lexer's characters come from: a file's text, or a port.
#pragma once

#include <cstdint>
#include <string_view>

namespace ingot::reader {

/// ASCII is taken straight from a window of bytes. A subclass deals with all other characters, and
/// with the end of the window.
class CharacterSource {
public:
  static constexpr char32_t kEnd = 0xffffffff;
  /// Stands for bytes that are not UTF-8.
  static constexpr char32_t kMalformed = 0xfffffffe;

  /// The next code point, which stays unread.
  char32_t peek() {
    return isAsciiAt(offset_) ? static_cast<char32_t>(window_[offset_]) : peekSlowly();
  }
  /// Moves past what `peek` gave, which was not the end.
  void advance() {
    if (isAsciiAt(offset_))
      ++offset_;
    else
      advanceSlowly();
  }
  /// Takes ASCII characters while they satisfy the predicate. It may stop sooner.
  template <typename Predicate>
  std::string_view takeSome(Predicate predicate) {
    const size_t start = offset_;
    size_t end = start;
    while (isAsciiAt(end) && predicate(static_cast<char32_t>(window_[end])))
      ++end;
    offset_ = end;
    return {window_.data() + start, end - start};
  }
  /// What is left of the window, and a way to take some ASCII from it.
  std::string_view ahead() const { return {window_.data() + offset_, window_.size() - offset_}; }
  void skip(size_t count) { offset_ += count; }
  /// In bytes, from the start of the window. Only spans use it.
  uint32_t offset() const { return static_cast<uint32_t>(offset_); }

protected:
  ~CharacterSource() = default;

  virtual char32_t peekSlowly() = 0;
  virtual void advanceSlowly() = 0;

  std::string_view window_;
  size_t offset_ = 0;

private:
  bool isAsciiAt(size_t offset) const {
    return offset < window_.size() && static_cast<uint8_t>(window_[offset]) < 0x80;
  }
};

/// UTF-8 text in memory.
class TextSource final : public CharacterSource {
public:
  explicit TextSource(std::string_view text) { window_ = text; }

private:
  char32_t peekSlowly() override;
  void advanceSlowly() override { offset_ += width_; }

  /// Of the character that `peekSlowly` last gave.
  size_t width_ = 0;
};

} // namespace ingot::reader
