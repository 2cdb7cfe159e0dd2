// Patterns as the program sees them. Each is freed when the bytevector that points to it has died.

#include "runtime/abi/primitives.h"

#include "runtime/objects/arrays.h"
#include "runtime/objects/calls.h"
#include "runtime/os/sizes.h"
#include "runtime/regex/pattern.h"
#include "runtime/text/symbols.h"
#include "runtime/text/utf8.h"

namespace ingot::runtime {
namespace {

using abi::Value;

Pattern*& patternIn(Value handle) {
  return *reinterpret_cast<Pattern**>(handle.as<abi::Bytes>()->items());
}

/// The collector does not see what patterns hold, so it might not run for a long time.
void collectIfPatternsHaveGrown() {
  constexpr size_t kLeastGrowth = 16 * kMegabyte;
  static std::atomic<size_t> limit = kLeastGrowth;
  if (Pattern::totalSize() < limit)
    return;
  gc::collect();
  limit = (2 * Pattern::totalSize()) + kLeastGrowth;
}

Value describeFault(int code) {
  std::array<char32_t, 256> message{};
  pcre2_get_error_message(code, reinterpret_cast<PCRE2_UCHAR*>(message.data()), message.size());
  return makeText(message.data());
}

Value describeFailedMatch(int code) {
  switch (code) {
  case PCRE2_ERROR_MATCHLIMIT:
    return makeText(U"the match takes too many steps");
  case PCRE2_ERROR_JIT_STACKLIMIT:
  case PCRE2_ERROR_HEAPLIMIT:
  case PCRE2_ERROR_DEPTHLIMIT:
  case PCRE2_ERROR_NOMEMORY:
    return makeText(U"the match takes too much memory");
  default:
    return describeFault(code);
  }
}

/// Only the first groups can have taken part.
Value boundsOfMatch(size_t groupCount, size_t firstGroups, int64_t start) {
  auto* vector = gc::allocate<abi::Vector>(
      abi::Header::sized(Kind::Vector, abi::Format::Values, 2 * groupCount));
  const size_t* bounds = Pattern::lastBounds();
  for (size_t index = 0; index < 2 * groupCount; ++index) {
    const bool isSet = index < 2 * firstGroups && bounds[index] != PCRE2_UNSET;
    vector->items()[index] =
        isSet ? Value::fixnum(start + static_cast<int64_t>(bounds[index])) : abi::kFalse;
  }
  return valueOf(vector);
}

} // namespace

extern "C" {

Value ingot_regex_compile(Value source) {
  collectIfPatternsHaveGrown();
  const Value handle = valueOf(allocateBytevector(sizeof(void*)));
  Pattern::Fault fault;
  Pattern* pattern = patternIn(handle) = Pattern::compile(codePointsOf(source), fault);
  if (pattern == nullptr)
    return prepend(describeFault(fault.code), Value::fixnum(static_cast<int64_t>(fault.index)));
  gc::addFinalizer(handle, [](void* dead) { delete static_cast<Pattern*>(dead); }, pattern);
  return handle;
}

int64_t ingot_regex_group_count(Value handle) {
  return patternIn(handle)->groupCount();
}

// Each entry of PCRE2's table is a group's number and then its name. The handle is read anew for
// each, so that it stays alive.
Value ingot_regex_group_names(Value handle) {
  uint32_t count = 0;
  uint32_t entrySize = 0;
  pcre2_pattern_info(patternIn(handle)->code(), PCRE2_INFO_NAMECOUNT, &count);
  pcre2_pattern_info(patternIn(handle)->code(), PCRE2_INFO_NAMEENTRYSIZE, &entrySize);
  Value names = abi::kEmptyList;
  while (count-- > 0) {
    const char32_t* table = nullptr;
    pcre2_pattern_info(patternIn(handle)->code(), PCRE2_INFO_NAMETABLE, static_cast<void*>(&table));
    const char32_t* entry = table + (size_t{count} * entrySize);
    const Value number = Value::fixnum(entry[0]);
    names = prepend(prepend(intern(encode(entry + 1)), number), names);
  }
  return names;
}

Value ingot_regex_match(Value handle, Value text, int64_t start, int64_t end, int64_t from,
                        int64_t mode) {
  Pattern& pattern = *patternIn(handle);
  const int result =
      pattern.match(codePointsOf(text, start, end), from - start, static_cast<MatchMode>(mode));
  if (result == PCRE2_ERROR_NOMATCH)
    return abi::kFalse;
  if (result < 0)
    return describeFailedMatch(result);
  return boundsOfMatch(pattern.groupCount() + 1, result, start);
}

} // extern "C"
} // namespace ingot::runtime
