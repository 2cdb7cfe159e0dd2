#include "frontend/reader/reader.h"

#include "frontend/reader/item_types.h"
#include "frontend/reader/number_syntax.h"

#include <bit>
#include <unordered_map>

namespace ingot::reader {
namespace {

/// A construct that still waits for data.
struct Open {
  /// The token that began it.
  TokenKind kind;
  Span span;
  /// None for a comment or a label.
  DatumId datum;
  std::optional<uint32_t> length = std::nullopt;
  bool hasDot = false;

  bool isList() const { return kind == TokenKind::OpenList || kind == TokenKind::OpenBracket; }
  bool needsClose() const {
    return isList() || kind == TokenKind::OpenVector || kind == TokenKind::OpenBytevector;
  }
  std::string opener() const { return kind == TokenKind::OpenBracket ? "'['" : "'('"; }
};

/// Most lists are short, and one allocation is enough for them.
void appendItem(std::vector<DatumId>& items, DatumId item) {
  constexpr size_t kUsualLength = 6;
  items.reserve(kUsualLength);
  items.push_back(item);
}

std::pair<int64_t, uint64_t> boundsOf(const ItemType& type) {
  const uint64_t most = UINT64_MAX >> (64 - (8 * type.size) + (type.isSigned() ? 1 : 0));
  return {type.isSigned() ? -static_cast<int64_t>(most) - 1 : 0, most};
}

/// Nothing if it is not of the type. An integer serves for a float.
std::optional<uint64_t> bitsOfItem(const NumberSyntax& number, const ItemType& type) {
  const std::optional<__int128> integer = asInteger(number);
  if (!type.isFloat()) {
    const auto [least, most] = boundsOf(type);
    if (!integer || *integer < least || *integer > most)
      return std::nullopt;
    return static_cast<uint64_t>(*integer);
  }
  const std::optional<double> real = integer ? static_cast<double>(*integer) : asFloat(number);
  if (!real)
    return std::nullopt;
  return type.size == sizeof(float) ? std::bit_cast<uint32_t>(static_cast<float>(*real))
                                    : std::bit_cast<uint64_t>(*real);
}

std::string describeItems(const ItemType& type) {
  const std::string vector =
      type.tag == "u8" ? "a bytevector" : "a vector of " + std::string(type.tag);
  if (type.isFloat())
    return vector + " holds only decimal numbers";
  const auto [least, most] = boundsOf(type);
  return vector + " holds only integers from " + std::to_string(least) + " to " +
         std::to_string(most);
}

class Reader {
public:
  Reader(Lexer& lexer, Data& data) : lexer_(lexer), data_(data) {}

  ReadResult read() {
    while (!result_.datum && !result_.error) {
      Token token = lexer_.next();
      if (token.kind == TokenKind::End && open_.empty())
        break;
      accept(std::move(token));
    }
    return std::move(result_);
  }

private:
  void accept(Token&& token) {
    auto& [kind, datum, length] = token;
    const Span span = datum.span;
    switch (kind) {
    case TokenKind::Atom:
      return complete(add(std::move(datum)), span);
    case TokenKind::OpenList:
    case TokenKind::OpenBracket:
      return open_.push_back({kind, span, add({.kind = DatumKind::List, .span = span})});
    case TokenKind::OpenVector:
      return open_.push_back({kind, span, add({.kind = DatumKind::Vector, .span = span}), length});
    case TokenKind::OpenBytevector:
      return open_.push_back(
          {kind, span, add({.kind = DatumKind::Bytevector, .span = span, .scalar = datum.scalar}),
           length});
    case TokenKind::Close:
    case TokenKind::CloseBracket:
      return close(span, kind == TokenKind::CloseBracket);
    case TokenKind::Dot:
      return dot(span);
    case TokenKind::Abbreviation:
      return abbreviation(std::move(datum));
    case TokenKind::SkipDatum:
      return open_.push_back({kind, span, {}});
    case TokenKind::Label:
      unattached_.push_back({std::move(datum.text), open_.size()});
      return open_.push_back({kind, span, {}});
    case TokenKind::Reference:
      return reference(datum);
    case TokenKind::End:
      return end();
    case TokenKind::Error:
    case TokenKind::Unfinished:
      return fail(span, std::move(datum.text), kind == TokenKind::Unfinished);
    }
  }

  void fail(Span span, std::string message, bool isIncomplete = false) {
    result_.error = {span, std::move(message), isIncomplete};
  }

  /// A datum gets its ID, and its labels, as it begins, so that its parts can refer to it.
  DatumId add(Datum&& datum) {
    DatumId id = data_.add(std::move(datum));
    attachLabels(id);
    return id;
  }

  /// Takes the labels just before a datum, and leaves those that a comment separates from it.
  void attachLabels(DatumId id) {
    size_t depth = open_.size();
    while (!unattached_.empty() && unattached_.back().depth == --depth) {
      labels_[std::move(unattached_.back().name)] = id;
      unattached_.pop_back();
    }
  }

  void reference(const Datum& token) {
    auto found = labels_.find(token.text);
    if (found == labels_.end())
      return fail(token.span, "no datum has the label #" + token.text + "=");
    const DatumId id = found->second;
    attachLabels(id);
    complete(id, token.span);
  }

  void abbreviation(Datum symbol) {
    const Span span = symbol.span;
    const DatumId list = add({.kind = DatumKind::List, .span = span});
    symbol.kind = DatumKind::Symbol;
    data_[list].items.push_back(data_.add(std::move(symbol)));
    open_.push_back({TokenKind::Abbreviation, span, list});
  }

  void dot(Span span) {
    if (open_.empty() || !open_.back().isList() || open_.back().hasDot ||
        data_[open_.back().datum].items.empty())
      return fail(span, "unexpected '.'");
    open_.back().hasDot = true;
  }

  void close(Span span, bool isBracket) {
    const std::string_view closer = isBracket ? "']'" : "')'";
    if (open_.empty())
      return fail(span, std::string("unexpected ").append(closer));
    const Open open = open_.back();
    if (!open.needsClose() || (open.hasDot && !data_[open.datum].tail))
      return fail(span, std::string("expected a datum before ").append(closer));
    if (isBracket != (open.kind == TokenKind::OpenBracket))
      return fail(span, std::string(closer) + " cannot close " + open.opener());
    open_.pop_back();
    const Span whole = extend(open.datum, span);
    if (open.length && !fillUp(open.datum, *open.length))
      return fail(whole, "this has more items than its stated length");
    complete(open.datum, whole);
  }

  /// Gives false if there are too many items already.
  bool fillUp(DatumId id, size_t length) {
    if (data_[id].items.size() > length || data_[id].text.size() > length)
      return false;
    if (data_[id].kind == DatumKind::Bytevector) {
      std::string& bytes = data_[id].text;
      bytes.resize(length, bytes.empty() ? '\0' : bytes.back());
      return true;
    }
    const DatumId filler =
        data_[id].items.empty()
            ? data_.add({.kind = DatumKind::Number, .span = data_[id].span, .text = "0"})
            : data_[id].items.back();
    data_[id].items.resize(length, filler);
    return true;
  }

  /// Blames the outermost parenthesis: the lists within it took each other's closers.
  void end() {
    for (const Open& open : open_)
      if (open.needsClose())
        return fail(open.span, "this " + open.opener() + " is never closed", true);
    fail(open_.back().span, "expected a datum after this", true);
  }

  Span extend(DatumId id, Span last) {
    Span& span = data_[id].span;
    span.length = last.offset + last.length - span.offset;
    return span;
  }

  /// Hands a finished datum, written at `span`, to whatever waits for it.
  void complete(DatumId id, Span span) {
    for (; !open_.empty(); open_.pop_back()) {
      const Open& open = open_.back();
      if (open.needsClose())
        return addItem(open, id, span);
      if (open.kind == TokenKind::SkipDatum)
        return open_.pop_back();
      if (open.kind == TokenKind::Abbreviation) {
        data_[open.datum].items.push_back(id);
        id = open.datum;
        span = extend(id, span);
      }
    }
    result_.datum = id;
  }

  void addItem(const Open& open, DatumId item, Span span) {
    Datum& container = data_[open.datum];
    if (open.kind == TokenKind::OpenBytevector)
      addNumber(container, data_[item], span);
    else if (!open.hasDot)
      appendItem(container.items, item);
    else if (!container.tail)
      container.tail = item;
    else
      fail(span, "only one datum may follow '.'");
  }

  void addNumber(Datum& vector, const Datum& item, Span span) {
    const ItemType& type = kItemTypes[vector.scalar];
    const auto number = item.kind == DatumKind::Number ? parseNumber(item.text) : std::nullopt;
    const std::optional<uint64_t> bits = number ? bitsOfItem(*number, type) : std::nullopt;
    if (!bits)
      return fail(span, describeItems(type));
    for (size_t byte = 0; byte < type.size; ++byte)
      vector.text.push_back(static_cast<char>(*bits >> (8 * byte)));
  }

  struct Label {
    std::string name;
    /// Its place in `open_`.
    size_t depth;
  };

  Lexer& lexer_;
  Data& data_;
  std::vector<Open> open_;
  std::vector<Label> unattached_;
  std::unordered_map<std::string, DatumId> labels_;
  ReadResult result_;
};

} // namespace

ReadResult readDatum(Lexer& lexer, Data& data) {
  return Reader(lexer, data).read();
}

} // namespace ingot::reader
