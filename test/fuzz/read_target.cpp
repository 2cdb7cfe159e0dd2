// Gives any bytes to the reader, and checks what `read` relies on when it turns data into values.
#include "frontend/reader/number_syntax.h"
#include "frontend/reader/scheme_lexer.h"
#include "test/fuzz/require.h"

#include <unistr.h>

namespace ingot::fuzz {
namespace {

using reader::DatumKind;

bool isUtf8(const std::string& text) {
  return !u8_check(reinterpret_cast<const uint8_t*>(text.data()), text.size());
}

void check(const reader::Datum& datum, const reader::Data& data) {
  for (const reader::DatumId item : datum.items)
    require(item.index < data.size(), "an item is not among the data");
  if (datum.tail)
    require(datum.tail.index < data.size() && !datum.items.empty(), "a tail has no place");

  if (datum.kind == DatumKind::Number) {
    const std::optional<reader::NumberSyntax> number = reader::parseNumber(datum.text);
    require(number.has_value(), "a number does not parse again");
    require(!number || !reader::asFixnum(*number) || !reader::asFloat(*number),
            "a number is both exact and inexact");
  } else if (datum.kind == DatumKind::String || datum.kind == DatumKind::Symbol) {
    require(isUtf8(datum.text), "a text is not UTF-8");
  } else if (datum.kind == DatumKind::Character) {
    const auto scalar = static_cast<uint32_t>(datum.scalar);
    require(!u32_check(&scalar, 1), "a character is not a Unicode scalar value");
  }
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) {
  reader::TextSource source({bytes, size});
  reader::SchemeLexer lexer(source);
  // A program may catch an error and read on, so even an error must take some of the input.
  for (size_t reads = 0; reads <= size; ++reads) {
    reader::Data data;
    const reader::ReadResult result = reader::readDatum(lexer, data);
    if (result.error) {
      require(isUtf8(result.error->message), "a message is not UTF-8");
      continue;
    }
    if (!result.datum)
      return 0;
    for (const reader::DatumId id : data.ids())
      check(data[id], data);
  }
  require(false, "reading does not come to an end");
  return 0;
}

} // namespace ingot::fuzz
