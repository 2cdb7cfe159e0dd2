// Strings as C has them.
#include "runtime/abi/primitives.h"
#include "runtime/objects/arrays.h"
#include "runtime/objects/steady_copy.h"
#include "runtime/text/utf8.h"

namespace ingot::runtime {

using abi::Value;

extern "C" {

Value ingot_text_to_c_string(Value text) {
  const SteadyCopy steady(codePointsOf(text));
  const std::u32string_view codePoints = steady;
  if (codePoints.find(U'\0') != std::u32string_view::npos)
    return abi::kFalse;
  abi::Bytevector* bytes = allocateBytevector(encodedSize(codePoints) + 1);
  *encode(codePoints, reinterpret_cast<char*>(bytes->items())) = '\0';
  return valueOf(bytes);
}

/// The address may lie within an argument of the call. The pointer then keeps that in place.
Value ingot_copy_c_string(Value address, bool isText) {
  const auto* bytes = reinterpret_cast<const char*>(abi::ingot_integer_to_word(address));
  if (bytes == nullptr)
    return abi::kFalse;
  return isText ? decodeText(bytes) : makeBytevector(bytes);
}

} // extern "C"

} // namespace ingot::runtime
