// Most data are atoms, lists, vectors and abbreviations, and are made in the heap as they are read.
// What is unfinished waits on a stack, which is a list whose pairs become those of the result:
//
//   (a 'b (c         c, OpenList, (quote b), a, OpenList
//
// At any other token, such as a label, and at any mistake, the compiler's reader takes over. It is
// first given the stack as tokens, so it alone knows the rest of the grammar and the messages.

#include "runtime/languages/scheme/value_reader.h"

#include "runtime/abi/primitives.h"
#include "runtime/languages/scheme/datum_values.h"
#include "runtime/numbers/numbers.h"
#include "runtime/objects/arrays.h"
#include "runtime/objects/calls.h"
#include "runtime/objects/storage.h"
#include "runtime/objects/strings.h"
#include "runtime/text/symbols.h"

#include <utility>

namespace ingot::runtime {
namespace {

using abi::Pair;
using abi::Value;
using reader::Token;
using reader::TokenKind;

/// Stands on the stack for a token that is no datum. An abbreviation has its symbol above it.
constexpr Value markerOf(TokenKind kind) {
  return Value::immediate(Kind::Absent, static_cast<uint64_t>(kind));
}

bool isMarker(Value item) {
  return static_cast<uint8_t>(item.bits) == static_cast<uint8_t>(abi::kAbsent.bits);
}

/// The items of the stack that is being replayed, from the bottom up.
const Value* replayedItems;

/// Gives the tokens of a stack, then one more if there is one, and then those of a lexer.
class Replay final : public reader::Lexer {
public:
  Replay(Value stack, std::optional<Token> last, reader::Lexer& rest)
      : last_(std::move(last)), rest_(rest) {
    size_t count = 0;
    forEachItem(stack, [&](Value /*item*/) { ++count; });
    items_ = {makeStorage(count).as<Storage>()->items(), count};
    forEachItem(stack, [&](Value item) { items_[--count] = item; });
    replayedItems = items_.data();
  }

  Token next() override {
    if (index_ == items_.size())
      return last_ ? *std::exchange(last_, std::nullopt) : rest_.next();
    const uint32_t index = index_++;
    if (!isMarker(items_[index]))
      return {TokenKind::Atom,
              {.kind = reader::DatumKind::Bytevector, .kept = std::make_shared<uint32_t>(index)}};
    Token token = {.kind = static_cast<TokenKind>(items_[index].bits >> abi::kPayloadShift)};
    if (token.kind == TokenKind::Abbreviation)
      token.datum.text = abi::bytesOf(items_[index_++]);
    return token;
  }

private:
  /// In the heap, where this frame keeps them in place.
  std::span<Value> items_;
  uint32_t index_ = 0;
  std::optional<Token> last_;
  reader::Lexer& rest_;
};

class ValueReader {
public:
  explicit ValueReader(reader::SchemeLexer& lexer) : lexer_(lexer) {}

  Value read() {
    while (result_ == abi::kAbsent) {
      const std::string_view plain = lexer_.nextPlain();
      if (plain.empty())
        acceptToken(lexer_.next());
      else if (plain.front() == '(')
        push(markerOf(TokenKind::OpenList));
      else if (plain.front() == ')')
        close(TokenKind::Close);
      else if (const auto number = reader::parseNumber(plain))
        complete(makeNumber(*number));
      else
        complete(intern(plain));
    }
    return result_;
  }

private:
  [[gnu::noinline]] void acceptToken(Token&& token) {
    using enum TokenKind;
    const TokenKind kind = token.kind;
    if (kind == Atom) {
      complete(valueOfAtom(token.datum));
    } else if (kind == OpenList || kind == OpenBracket || (kind == OpenVector && !token.length) ||
               (kind == Dot && mayHaveDot())) {
      push(markerOf(kind));
    } else if (kind == Abbreviation) {
      push(markerOf(kind));
      push(intern(token.datum.text));
    } else if (kind == Close || kind == CloseBracket) {
      close(kind);
    } else if (kind == End && stack_ == abi::kEmptyList) {
      result_ = abi::kEof;
    } else {
      handOver(std::move(token));
    }
  }

  void push(Value item) { stack_ = prepend(item, stack_); }

  static Value top(Value stack) { return stack.as<Pair>()->car; }
  static Value below(Value stack) { return stack.as<Pair>()->cdr; }

  /// The first marker from the top of a stack down, or else that of the end.
  static Value nearestMarker(Value stack) {
    for (; stack != abi::kEmptyList; stack = below(stack)) {
      if (isMarker(top(stack)))
        return top(stack);
    }
    return markerOf(TokenKind::End);
  }

  /// Whether the top of the stack is one datum above this marker.
  bool isOneAbove(TokenKind kind) const {
    return stack_ != abi::kEmptyList && !isMarker(top(stack_)) &&
           top(below(stack_)) == markerOf(kind);
  }

  bool mayHaveDot() const {
    const Value opener = nearestMarker(stack_);
    return (opener == markerOf(TokenKind::OpenList) ||
            opener == markerOf(TokenKind::OpenBracket)) &&
           top(stack_) != opener;
  }

  void close(TokenKind closer) {
    const bool hasTail = isOneAbove(TokenKind::Dot);
    Value rest = hasTail ? below(below(stack_)) : stack_;
    const Value opener = nearestMarker(rest);
    const bool isVector = opener == markerOf(TokenKind::OpenVector);
    const bool isMatched = closer == TokenKind::Close
                               ? isVector || opener == markerOf(TokenKind::OpenList)
                               : opener == markerOf(TokenKind::OpenBracket);
    if (!isMatched)
      return handOver(Token{.kind = closer});

    Value list = hasTail ? top(stack_) : abi::kEmptyList;
    int64_t length = 0;
    for (; top(rest) != opener; ++length) {
      const Value pair = std::exchange(rest, below(rest));
      gc::store(pair.as<Pair>()->cdr, std::exchange(list, pair));
    }
    stack_ = below(rest);
    complete(isVector ? vectorOf(list, length) : list);
  }

  static Value vectorOf(Value list, int64_t length) {
    const Value vector = abi::ingot_vector_new(length, abi::kFalse);
    Value* slot = vector.as<abi::Vector>()->items();
    forEachItem(list, [&](Value item) { *slot++ = item; });
    return vector;
  }

  /// Hands a finished datum to whatever waits for it.
  void complete(Value datum) {
    for (; isOneAbove(TokenKind::Abbreviation); stack_ = below(below(stack_)))
      datum = prepend(top(stack_), prepend(datum, abi::kEmptyList));
    if (stack_ == abi::kEmptyList) {
      result_ = datum;
      return;
    }
    const bool hasTail = isOneAbove(TokenKind::Dot);
    push(datum);
    if (hasTail)
      handOver(std::nullopt);
  }

  [[gnu::cold]] void handOver(std::optional<Token> last) {
    Replay replay(stack_, std::move(last), lexer_);
    reader::Data data;
    const reader::ReadResult read = reader::readDatum(replay, data);
    if (read.error)
      result_ = makeString(read.error->message);
    else if (read.datum)
      result_ = valueOfDatum(data, read.datum, [](uint32_t index) { return replayedItems[index]; });
    else
      result_ = abi::kEof;
  }

  reader::SchemeLexer& lexer_;
  Value stack_ = abi::kEmptyList;
  Value result_ = abi::kAbsent;
};

} // namespace

Value readValue(reader::SchemeLexer& lexer) {
  return ValueReader(lexer).read();
}

} // namespace ingot::runtime
