// A pattern that PCRE2 has compiled, and matching within limits.
//
// PCRE2's 32-bit library reads a text in place. It runs without its UTF mode, in which the
// surrogates that stand for stray bytes would be errors, and takes each unit for a code point.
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

  const pcre2_code* code() const { return codes_.front(); }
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

  explicit Pattern(std::u32string_view source) : source_(source) {}

  pcre2_code* compileVariant(size_t variant, Fault& fault);
  /// Makes it ready to run on first use. Gives null if it is too large.
  const pcre2_code* prepare(size_t variant);
  int run(size_t variant, std::u32string_view subject, size_t from, uint32_t options);
  void account(const pcre2_code* code, uint32_t what);

  std::u32string source_;
  std::array<pcre2_code*, 4> codes_ = {};
  std::array<bool, 4> isPrepared_ = {};
  uint32_t groupCount_ = 0;
  size_t size_ = 0;
};

} // namespace ingot::runtime
