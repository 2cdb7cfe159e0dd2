// Strings and streams as C has them.
#include "runtime/abi/primitives.h"
#include "runtime/builtins/arrays.h"
#include "runtime/builtins/backtrace.h"
#include "runtime/builtins/stream.h"
#include "runtime/builtins/utf8.h"

#include <cstdio>
#include <cstdlib>

namespace ingot::runtime {
namespace {

using abi::Value;

FILE* fileOver(OutputStream& stream) {
  auto write = [](void* cookie, const char* bytes, size_t count) {
    static_cast<OutputStream*>(cookie)->write({bytes, count});
    return static_cast<ssize_t>(count);
  };
  FILE* file = fopencookie(&stream, "w", {.write = write});
  std::setvbuf(file, nullptr, _IONBF, 0);
  return file;
}

} // namespace

extern "C" {

Value ingot_text_to_c_string(Value text) {
  const std::u32string_view codePoints = codePointsOf(text);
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

void ingot_share_streams() {
  callsC = true;
  stdout = fileOver(standardOutput);
  stderr = fileOver(standardError);
  // C may end the program itself.
  std::atexit(OutputStream::flushAll);
}

} // extern "C"

} // namespace ingot::runtime
