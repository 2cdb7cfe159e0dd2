#include "frontend/yon/scanner.h"

#include <algorithm>
#include <optional>
#include <unistr.h>

namespace ingot::yon {
namespace {

constexpr std::string_view kIgnored = " \t\n\v\f\r()";
constexpr std::string_view kSigns = "-_?!.+%/=*^'<>~";
/// In the order of TokenKind.
constexpr std::string_view kPunctuation = "[]{}:;";

bool isDigit(char byte) {
  return byte >= '0' && byte <= '9';
}

bool isLetter(char byte) {
  return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}

bool isAmong(std::string_view bytes, char byte) {
  return bytes.find(byte) != std::string_view::npos;
}

bool isInRun(char byte) {
  return isLetter(byte) || isDigit(byte) || isAmong(kSigns, byte);
}

class Scanner {
public:
  Scanner(FileId file, std::string_view text, Diagnostics& diagnostics)
      : file_(file), text_(text), diagnostics_(diagnostics) {}

  Scan run() {
    while (offset_ < text_.size())
      scanNext();
    scan_.isUnfinished |= !closers_.empty() && !isMismatched_;
    add(TokenKind::End, offset_);
    return std::move(scan_);
  }

private:
  void scanNext() {
    const char first = text_[offset_];
    if (first == '(' && mayHaveEffectComment_)
      skipEffectComment();
    else if (isAmong(kIgnored, first))
      ++offset_;
    else if (text_.substr(offset_).starts_with("--"))
      offset_ = endOfRun(offset_, [](char byte) { return byte != '\n'; });
    else if (first == '"' || first == '`')
      scanString(first);
    else if (isAmong(kPunctuation, first))
      scanPunctuation(static_cast<TokenKind>(kPunctuation.find(first)));
    else if (isInRun(first))
      scanRun();
    else
      skipBadCharacters();
  }

  size_t endOfRun(size_t from, auto belongs) const {
    return std::find_if_not(text_.begin() + from, text_.end(), belongs) - text_.begin();
  }

  Span spanOf(size_t from, size_t to) const {
    return {file_, static_cast<uint32_t>(from), static_cast<uint32_t>(to - from)};
  }

  Token& add(TokenKind kind, size_t end) {
    mayHaveEffectComment_ = kind == TokenKind::Identifier && !scan_.tokens.empty() &&
                            scan_.tokens.back().kind == TokenKind::Colon &&
                            scan_.tokens.back().isOutermost;
    scan_.tokens.push_back(
        {kind, spanOf(offset_, end), text_.substr(offset_, end - offset_), closers_.empty()});
    offset_ = end;
    return scan_.tokens.back();
  }

  /// The offset after the next `closer`. If there is none, it reports that and skips all the rest.
  std::optional<size_t> findEnd(char closer, std::string_view what) {
    const size_t found = text_.find(closer, offset_ + 1);
    if (found != std::string_view::npos)
      return found + 1;
    diagnostics_.error(spanOf(offset_, offset_ + 1),
                       "this " + std::string(what) + " has no closing '" + closer + "'");
    scan_.isUnfinished = true;
    offset_ = text_.size();
    return std::nullopt;
  }

  void skipEffectComment() {
    mayHaveEffectComment_ = false;
    offset_ = findEnd(')', "comment").value_or(text_.size());
  }

  void scanString(char quote) {
    const std::optional<size_t> end = findEnd(quote, "string");
    if (!end)
      return;
    const auto* bytes = reinterpret_cast<const uint8_t*>(text_.data());
    if (const uint8_t* bad = u8_check(bytes + offset_, *end - offset_))
      diagnostics_.error(spanOf(bad - bytes, bad - bytes + 1), "this string is not valid UTF-8");
    Token& token = add(TokenKind::String, *end);
    token.text = token.text.substr(1, token.text.size() - 2);
  }

  void scanPunctuation(TokenKind kind) {
    add(kind, offset_ + 1);
    if (kind == TokenKind::LeftBracket) {
      closers_.push_back(TokenKind::RightBracket);
    } else if (kind == TokenKind::LeftBrace) {
      closers_.push_back(TokenKind::RightBrace);
    } else if (kind == TokenKind::Colon) {
      if (closers_.empty())
        closers_.push_back(TokenKind::Semicolon);
    } else if (!closers_.empty() && closers_.back() == kind) {
      closers_.pop_back();
    } else {
      isMismatched_ = true;
    }
  }

  void scanRun() {
    const size_t start = offset_;
    const size_t end = endOfRun(start, isInRun);
    if (std::any_of(text_.begin() + start, text_.begin() + end, isLetter)) {
      add(TokenKind::Identifier, end);
      return;
    }
    if (text_[start] == '-' && start + 1 < end && isDigit(text_[start + 1]))
      scanNumber();
    while (offset_ < end) {
      if (isDigit(text_[offset_]))
        scanNumber();
      else
        add(TokenKind::Identifier,
            endOfRun(offset_, [](char byte) { return isAmong(kSigns, byte); }));
    }
  }

  void scanNumber() {
    const size_t end =
        endOfRun(offset_ + 1, [](char byte) { return isDigit(byte) || byte == '.'; });
    if (const Token& token = add(TokenKind::Number, end); std::ranges::count(token.text, '.') > 1)
      diagnostics_.error(token.span, "a number can have only one '.'");
  }

  void skipBadCharacters() {
    const size_t end = endOfRun(offset_ + 1, [](char byte) { return (byte & 0x80) != 0; });
    diagnostics_.error(spanOf(offset_, end),
                       "this character can stand only in a string or a comment");
    offset_ = end;
  }

  FileId file_;
  std::string_view text_;
  Diagnostics& diagnostics_;
  size_t offset_ = 0;
  Scan scan_;
  /// What would close each bracket or definition that is open.
  std::vector<TokenKind> closers_;
  /// Whether something has been closed that was not open, which no further text can mend.
  bool isMismatched_ = false;
  bool mayHaveEffectComment_ = false;
};

} // namespace

Scan scan(FileId file, std::string_view text, Diagnostics& diagnostics) {
  return Scanner(file, text, diagnostics).run();
}

} // namespace ingot::yon
