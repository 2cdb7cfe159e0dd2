// Reading a datum from a port, with the compiler's own lexer.

#include "frontend/reader/scheme_lexer.h"
#include "runtime/abi/primitives.h"
#include "runtime/io/port.h"
#include "runtime/languages/scheme/value_reader.h"
#include "runtime/objects/arrays.h"
#include "runtime/text/utf8.h"

#include <cstring>
#include <utility>

namespace ingot::runtime {
namespace {

using abi::Value;

/// Its window is on the port's buffer.
class PortSource final : public reader::CharacterSource {
public:
  explicit PortSource(Value port) : port_(port) {}
  PortSource(const PortSource&) = delete;
  PortSource& operator=(const PortSource&) = delete;
  ~PortSource() { closeWindow(); }

private:
  /// Takes from the port what has been read.
  void closeWindow() {
    port_.as<Port>()->skip(std::exchange(offset_, 0));
    window_ = {};
  }

  char32_t peekSlowly() override {
    closeWindow();
    // A terminal is asked only once for the end of its input.
    const Value next = hasEnded_ ? abi::kEof : abi::ingot_port_peek_char(port_);
    hasEnded_ = next == abi::kEof;
    if (hasEnded_)
      return kEnd;
    window_ = port_.as<Port>()->buffered();
    return next.asCharacter();
  }

  void advanceSlowly() override {
    closeWindow();
    abi::ingot_port_read_char(port_);
  }

  Value port_;
  bool hasEnded_ = false;
};

reader::Dialect dialectOf(const Port& port) {
  if (port.has(Port::kReadsR6rs))
    return reader::Dialect::R6rs;
  return port.has(Port::kReadsChezScheme) ? reader::Dialect::ChezScheme : reader::Dialect::R7rs;
}

void keepDirectives(const reader::SchemeLexer& lexer, Port& port) {
  port.set(Port::kFoldsCase, lexer.foldsCase());
  port.set(Port::kReadsR6rs, lexer.dialect() == reader::Dialect::R6rs);
  port.set(Port::kReadsChezScheme, lexer.dialect() == reader::Dialect::ChezScheme);
}

/// What a port holds so far. It notes whether the lexer has looked beyond that.
class PartialSource final : public reader::CharacterSource {
public:
  explicit PartialSource(std::string_view bytes) { window_ = bytes; }

  bool isExhausted() const { return isExhausted_; }

private:
  char32_t peekSlowly() override {
    isExhausted_ = offset_ == window_.size();
    return isExhausted_ ? kEnd : decodeFirst(window_.substr(offset_)).codePoint;
  }
  void advanceSlowly() override { offset_ += decodeFirst(window_.substr(offset_)).width; }

  bool isExhausted_ = false;
};

/// How far the search for the end of a datum has come.
struct DatumSearch {
  size_t offset = 0;
  int64_t depth = 0;
  /// How many data are still to come, with those that are comments.
  int64_t wanted = 1;
  reader::Dialect dialect;

  /// Gives whether the reader will ask for no more tokens.
  bool endsWith(reader::TokenKind kind) {
    using enum reader::TokenKind;
    if (kind == OpenList || kind == OpenBracket || kind == OpenVector || kind == OpenBytevector)
      ++depth;
    else if (kind == Close || kind == CloseBracket)
      --depth;
    if (depth == 0 && kind == SkipDatum)
      ++wanted;
    else if (depth == 0 && kind != Abbreviation && kind != Label)
      --wanted;
    return wanted == 0 || depth < 0 || kind == Error;
  }
};

} // namespace

extern "C" Value ingot_port_find_datum(Value value, Value progress) {
  const PortTurn turn(value);
  const Port& port = *value.as<Port>();
  DatumSearch search = {.dialect = dialectOf(port)};
  if (progress != abi::kFalse)
    std::memcpy(&search, abi::bytesOf(progress).data(), sizeof search);

  const size_t start = search.offset;
  PartialSource source(port.readAhead().substr(start));
  reader::SchemeLexer lexer(source, {}, port.has(Port::kFoldsCase), search.dialect);
  for (reader::Token token = lexer.next(); !source.isExhausted(); token = lexer.next()) {
    if (search.endsWith(token.kind))
      return abi::kTrue;
    search.offset = start + source.offset();
    search.dialect = lexer.dialect();
  }
  return makeBytevector({reinterpret_cast<const char*>(&search), sizeof search});
}

extern "C" Value ingot_port_read_datum(Value value) {
  const PortTurn turn(value);
  Port& port = *value.as<Port>();
  PortSource source(value);
  reader::SchemeLexer lexer(source, {}, port.has(Port::kFoldsCase), dialectOf(port));
  const Value datum = readValue(lexer);
  keepDirectives(lexer, port);
  return datum;
}

} // namespace ingot::runtime
