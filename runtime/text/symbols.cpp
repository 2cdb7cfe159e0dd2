#include "runtime/text/symbols.h"

#include "frontend/reader/gensyms.h"
#include "runtime/abi/primitives.h"
#include "runtime/abi/program.h"
#include "runtime/gc/weak_table.h"
#include "runtime/objects/arrays.h"
#include "runtime/objects/byte_hash.h"
#include "runtime/text/utf8.h"

#include <span>

namespace ingot::runtime {
namespace {

using abi::Value;

/// Each entry's word is the hash of the name.
constinit gc::WeakTable symbolTable(gc::WeakTable::Key::Word);

/// For a spelling that is not ASCII, as that of every gensym is not.
[[gnu::noinline]] Value decodeName(std::string_view spelling) {
  const std::optional<reader::GensymNames> names = reader::gensymNames(spelling);
  return decodeText(names ? names->pretty : spelling);
}

/// Absent if there is none. It has the table's turn.
Value findSymbol(std::string_view name, uint64_t hash) {
  if (symbolTable.isEmpty()) {
    for (const Value symbol : std::span(ingot_program.symbols, ingot_program.symbolCount))
      symbolTable.add(symbol, hashBytes(abi::bytesOf(symbol)));
  }
  const auto hasName = [name](const auto& entry) { return abi::bytesOf(entry.object) == name; };
  const auto* entry = symbolTable.find(hash, hasName);
  return entry != nullptr ? entry->object : abi::kAbsent;
}

[[gnu::noinline]] Value addSymbol(std::string_view name, uint64_t hash) {
  auto* bytes =
      gc::allocate<abi::Bytes>(abi::Header::sized(Kind::Symbol, abi::Format::Bytes, name.size()));
  name.copy(bytes->items(), name.size());

  const Held turn = symbolTable.takeTurn();
  if (const Value rival = hasThreads() ? findSymbol(name, hash) : abi::kAbsent;
      rival != abi::kAbsent)
    return rival;
  const Value symbol = gc::fix(valueOf(bytes));
  symbolTable.add(symbol, hash);
  return symbol;
}

} // namespace

Value intern(std::string_view name) {
  const uint64_t hash = hashBytes(name);
  {
    const Held turn = symbolTable.takeTurn();
    if (const Value known = findSymbol(name, hash); known != abi::kAbsent)
      return known;
  }
  return addSymbol(name, hash);
}

extern "C" {

Value ingot_text_to_symbol(Value text) {
  return intern(encode(codePointsOf(text)));
}

Value ingot_symbol_to_text(Value symbol) {
  const std::string_view spelling = abi::bytesOf(symbol);
  // A name is short and mostly ASCII, so one plain loop that hopes for that is the quickest.
  abi::Text* text = allocateText(spelling.size());
  uint8_t bits = 0;
#pragma clang loop vectorize(disable) unroll(disable)
  for (size_t index = 0; index < spelling.size(); ++index)
    bits |= text->items()[index] = static_cast<uint8_t>(spelling[index]);
  return bits < kAsciiLimit ? valueOf(text) : decodeName(spelling);
}

} // extern "C"
} // namespace ingot::runtime
