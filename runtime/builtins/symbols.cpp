#include "runtime/builtins/symbols.h"

#include "runtime/abi/primitives.h"
#include "runtime/abi/program.h"
#include "runtime/builtins/arrays.h"
#include "runtime/builtins/utf8.h"

#include <span>
#include <unordered_map>

namespace ingot::runtime {
namespace {

using abi::Value;
/// Each key is the name within its symbol.
using SymbolTable = std::unordered_map<std::string_view, Value>;

SymbolTable constantSymbols() {
  SymbolTable table;
  for (const Value symbol : std::span(ingot_program.symbols, ingot_program.symbolCount))
    table.emplace(abi::bytesOf(symbol), symbol);
  return table;
}

} // namespace

Value intern(std::string_view name) {
  [[clang::no_destroy]] static SymbolTable table = constantSymbols();
  if (const auto found = table.find(name); found != table.end())
    return found->second;

  const auto header = abi::Header::sized(Kind::Symbol, abi::Format::Bytes, name.size());
  auto* bytes = new (operator new(header.objectSize())) abi::Bytes{header};
  name.copy(bytes->items(), name.size());
  const Value symbol = valueOf(bytes);
  table.emplace(abi::bytesOf(symbol), symbol);
  return symbol;
}

extern "C" {

Value ingot_text_to_symbol(Value text) {
  return intern(encode(codePointsOf(text)));
}

Value ingot_symbol_to_text(Value symbol) {
  return decodeText(abi::bytesOf(symbol));
}

} // extern "C"
} // namespace ingot::runtime
