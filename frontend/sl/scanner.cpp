#include "frontend/sl/scanner.h"

#include <charconv>
#include <optional>

namespace ingot::sl {
namespace {

struct Spelling {
  std::string_view text;
  TokenKind kind;
  /// The one dialect that has it, unless both do.
  std::optional<Dialect> dialect;

  bool isIn(Dialect wanted) const { return dialect.value_or(wanted) == wanted; }
};

namespace spellings {

using enum TokenKind;

constexpr Dialect kNmsl = Dialect::Nmsl;

constexpr Spelling kKeywords[] = {
    {"function", Function, Dialect::Simple},
    {"if", If, {}},
    {"else", Else, {}},
    {"while", While, {}},
    {"break", Break, {}},
    {"continue", Continue, {}},
    {"return", Return, {}},
    {"debugger", Debugger, {}},
    {"fn", Function, kNmsl},
    {"import", Import, kNmsl},
    {"load", Load, kNmsl},
    {"await", Await, kNmsl},
    {"true", True, kNmsl},
    {"false", False, kNmsl},
    {"null", Null, kNmsl},
};

/// Each comes before its own prefixes.
constexpr Spelling kPunctuation[] = {
    {"(", LeftParen, {}},     {")", RightParen, {}},   {"{", LeftBrace, {}},  {"}", RightBrace, {}},
    {"[", LeftBracket, {}},   {"]", RightBracket, {}}, {",", Comma, {}},      {"..", DotDot, kNmsl},
    {".", Dot, {}},           {";", Semicolon, {}},    {"==", Equal, {}},     {"=", Assign, {}},
    {"||", Or, {}},           {"&&", And, {}},         {"<=", LessEqual, {}}, {"<", Less, {}},
    {">=", GreaterEqual, {}}, {">", Greater, {}},      {"!=", NotEqual, {}},  {"!", Bang, kNmsl},
    {"+", Plus, {}},          {"->", Arrow, kNmsl},    {"-", Minus, {}},      {"*", Star, {}},
    {"/", Slash, {}},         {"%", Percent, kNmsl},   {"^", Caret, kNmsl},   {":", Colon, kNmsl},
};

} // namespace spellings

constexpr std::pair<std::string_view, char> kEscapes[] = {
    {"\\", '\\'}, {"\"", '"'}, {"n", '\n'}, {"r", '\r'}, {"t", '\t'},
};

bool isWithinLine(char c) {
  return c != '\n' && c != '\r';
}
bool isBlank(char c) {
  return c == ' ' || c == '\t' || c == '\f' || !isWithinLine(c);
}
bool isDigit(char c) {
  return c >= '0' && c <= '9';
}
bool startsName(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$';
}
bool continuesName(char c) {
  return startsName(c) || isDigit(c);
}

void appendUtf8(std::string& text, uint8_t codePoint) {
  if (codePoint >= 0x80) {
    text += static_cast<char>(0xc0 | (codePoint >> 6));
    codePoint &= 0xbf;
  }
  text += static_cast<char>(codePoint);
}

class Scanner {
  using enum TokenKind;

public:
  Scanner(FileId file, std::string_view text, Dialect dialect)
      : file_(file), text_(text), dialect_(dialect) {}

  Token next() {
    if (!skipBlanks())
      return finish(OpenComment, "unterminated comment");
    if (offset_ == text_.size())
      return finish(End);
    if (at(startsName))
      return word();
    if (at(isDigit))
      return number();
    if (match("\""))
      return string();
    if (dialect_ == Dialect::Nmsl && match("@"))
      return label();
    for (const Spelling& mark : spellings::kPunctuation) {
      if (mark.isIn(dialect_) && match(mark.text))
        return finish(mark.kind);
    }
    ++offset_;
    skipWhile(isContinuationByte);
    return finish(Invalid, "unexpected character");
  }

private:
  bool at(bool (*belongs)(char)) const { return offset_ < text_.size() && belongs(text_[offset_]); }

  bool match(std::string_view expected) {
    if (!text_.substr(offset_).starts_with(expected))
      return false;
    offset_ += expected.size();
    return true;
  }

  void skipWhile(bool (*belongs)(char)) {
    while (at(belongs))
      ++offset_;
  }

  /// Moves to the start of a token. Gives false if a comment has no end.
  bool skipBlanks() {
    for (;;) {
      skipWhile(isBlank);
      start_ = offset_;
      if (match("//")) {
        skipWhile(isWithinLine);
      } else if (match("/*")) {
        offset_ = std::min(text_.find("*/", offset_), text_.size());
        if (!match("*/"))
          return false;
      } else {
        return true;
      }
    }
  }

  std::string_view taken() const { return text_.substr(start_, offset_ - start_); }

  Token finish(TokenKind kind, std::string value = {}) const {
    return {kind, {file_, start_, offset_ - start_}, taken(), std::move(value)};
  }

  Token word() {
    skipWhile(continuesName);
    for (const Spelling& keyword : spellings::kKeywords) {
      if (!keyword.isIn(dialect_) || keyword.text != taken())
        continue;
      if (taken() == "fn")
        match("+");
      return finish(keyword.kind);
    }
    return finish(Name);
  }

  Token label() {
    if (!at(startsName))
      return finish(Invalid, "expected a name after '@'");
    skipWhile(continuesName);
    return finish(Label);
  }

  Token number() {
    skipWhile(isDigit);
    if (taken().size() > 1 && taken().starts_with('0'))
      return finish(Invalid, "a number cannot start with 0");
    if (dialect_ == Dialect::Nmsl && match("."))
      skipWhile(isDigit);
    return finish(Number);
  }

  Token string() {
    std::string bytes;
    std::optional<uint32_t> badEscape;
    while (!match("\"")) {
      if (!at(isWithinLine))
        return finish(Invalid, "unterminated string");
      const uint32_t place = offset_;
      if (dialect_ != Dialect::Nmsl || !match("\\"))
        bytes += text_[offset_++];
      else if (!escape(bytes) && !badEscape)
        badEscape = place;
    }
    if (!badEscape)
      return finish(String, std::move(bytes));
    start_ = *badEscape;
    return finish(Invalid, R"(invalid escape: a string has only \\ \" \n \r \t and \xHH)");
  }

  /// Takes what follows a backslash, if it is valid.
  bool escape(std::string& bytes) {
    for (const auto& [letter, byte] : kEscapes) {
      if (match(letter)) {
        bytes += byte;
        return true;
      }
    }
    if (!match("x"))
      return false;
    const std::string_view digits = text_.substr(offset_, 2);
    uint8_t codePoint = 0;
    if (std::from_chars(digits.begin(), digits.end(), codePoint, 16).ptr - digits.begin() != 2)
      return false;
    appendUtf8(bytes, codePoint);
    return match(digits);
  }

  FileId file_;
  std::string_view text_;
  Dialect dialect_;
  uint32_t start_ = 0;
  uint32_t offset_ = 0;
};

} // namespace

std::vector<Token> scan(FileId file, std::string_view text, Dialect dialect) {
  Scanner scanner(file, text, dialect);
  std::vector<Token> tokens;
  while (tokens.empty() || tokens.back().kind != TokenKind::End)
    tokens.push_back(scanner.next());
  return tokens;
}

std::vector<std::string_view> keywordsOf(Dialect dialect) {
  std::vector<std::string_view> spellings;
  for (const Spelling& keyword : spellings::kKeywords) {
    if (keyword.isIn(dialect))
      spellings.push_back(keyword.text);
  }
  return spellings;
}

} // namespace ingot::sl
