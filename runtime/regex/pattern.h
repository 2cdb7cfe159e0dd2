// A pattern that PCRE2 has compiled, and matching within limits.
//
// PCRE2's 32-bit library reads a text in place. It is told not to check that, and so takes the
// surrogates that stand for stray bytes as it does other code points.
#pragma once

#define PCRE2_CODE_UNIT_WIDTH 32
#include <pcre2.h>

#include <array>
#include <span>
#include <string>

namespace ingot::runtime {

enum class MatchMode : uint8_t {
  Search,
  /// As that, but an empty match at the first position does not count.
  SearchOnward,
  Whole,
};

class Pattern {
public:
  struct Fault {
    int code = 0;
    size_t index = 0;
  };

  /// Gives null, and says why, if the source is not a pattern.
  static Pattern* compile(std::u32string_view source, Fault& fault);
  Pattern(const Pattern&) = delete;
  Pattern& operator=(const Pattern&) = delete;
  ~Pattern();

  /// The memory that all patterns hold.
  static size_t totalSize();

  const pcre2_code* code() const { return variants_.front().code; }
  /// Group 0 is not counted.
  uint32_t groupCount() const { return groupCount_; }

  /// Gives the result of `pcre2_match`.
  int match(std::u32string_view subject, size_t from, MatchMode mode);
  /// After a match, the start and the end of each group. They are valid until the next.
  static const size_t* lastBounds();

private:
  // The variants of a pattern's code, as bits.
  static constexpr size_t kWhole = 1;
  static constexpr size_t kCounting = 2;
  /// For a subject in ASCII. Classes such as `\w` are then bitmaps, by which a search can skip
  /// ahead.
  static constexpr size_t kAscii = 4;

  struct Variant {
    /// It is null until its first use, and if it is too large.
    pcre2_code* code = nullptr;
    /// Null until the first use.
    decltype(&pcre2_match) match = nullptr;
  };

  explicit Pattern(std::u32string_view source) : source_(source) {}

  pcre2_code* compileVariant(size_t variant, Fault& fault);
  void prepare(size_t variant);
  int run(size_t variant, std::u32string_view subject, size_t from, uint32_t options);
  void account(const pcre2_code* code, uint32_t what);

  std::u32string source_;
  std::array<Variant, 8> variants_ = {};
  bool hasAsciiVariant_ = false;
  uint32_t groupCount_ = 0;
  size_t size_ = 0;
};

} // namespace ingot::runtime
