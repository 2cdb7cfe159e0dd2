// Where a lexer's characters come from: a file's text, or a port.
#pragma once

#include <cstdint>
#include <string_view>

namespace ingot::reader {

class CharacterSource {
public:
  static constexpr char32_t kEnd = 0xffffffff;
  /// Stands for bytes that are not UTF-8.
  static constexpr char32_t kMalformed = 0xfffffffe;

  /// The next code point, which stays unread.
  virtual char32_t peek() = 0;
  /// Moves past what `peek` gave, which was not the end.
  virtual void advance() = 0;
  /// In bytes. Only spans use it.
  virtual uint32_t offset() const { return 0; }

protected:
  ~CharacterSource() = default;
};

/// UTF-8 text in memory.
class TextSource final : public CharacterSource {
public:
  explicit TextSource(std::string_view text) : text_(text) { decode(); }

  char32_t peek() override { return next_; }
  void advance() override;
  uint32_t offset() const override { return offset_; }

private:
  void decode();

  std::string_view text_;
  uint32_t offset_ = 0;
  uint32_t width_ = 0;
  char32_t next_ = kEnd;
};

} // namespace ingot::reader
