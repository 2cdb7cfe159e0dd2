// Text that arrives in pieces, which may end in the middle of a character.

#include "runtime/abi/primitives.h"
#include "runtime/objects/arrays.h"
#include "runtime/text/utf8.h"

namespace ingot::runtime {
namespace {

using abi::Value;

size_t lengthOfWholeCharacters(std::string_view bytes) {
  for (size_t count = 1; count < kLongestEncoding && count <= bytes.size(); ++count) {
    if (isCutShort(bytes.substr(bytes.size() - count)))
      return bytes.size() - count;
  }
  return bytes.size();
}

Value joinBytevectors(Value first, Value second) {
  const std::string_view head = abi::bytesOf(first);
  const std::string_view tail = abi::bytesOf(second);
  if (head.empty())
    return second;
  abi::Bytevector* joined = allocateBytevector(head.size() + tail.size());
  std::ranges::copy(tail, std::ranges::copy(head, joined->items()).out);
  return valueOf(joined);
}

} // namespace

extern "C" Value ingot_supply_whole_characters(Value port, Value remainder, Value piece) {
  const Value joined = joinBytevectors(remainder, piece);
  const std::string_view bytes = abi::bytesOf(joined);
  const size_t length = abi::bytesOf(piece).empty() ? bytes.size() : lengthOfWholeCharacters(bytes);
  abi::ingot_port_supply(port, joined, 0, static_cast<int64_t>(length));
  return makeBytevector(bytes.substr(length));
}

} // namespace ingot::runtime
