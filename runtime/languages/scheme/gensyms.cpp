#include "runtime/languages/scheme/gensyms.h"

#include "frontend/reader/gensyms.h"
#include "runtime/abi/failure.h"
#include "runtime/abi/primitives.h"
#include "runtime/languages/scheme/atoms.h"
#include "runtime/objects/arrays.h"
#include "runtime/os/lock.h"
#include "runtime/text/symbols.h"
#include "runtime/text/utf8.h"

#include <cerrno>
#include <unistd.h>
#include <utility>

namespace ingot::runtime {
namespace {

using abi::Value;

struct GensymSeries {
  /// Zero until one is chosen.
  int64_t key = 0;
  int64_t count = 0;
};

constinit GensymSeries randomSeries;
constinit GensymSeries fixedSeries = {.key = 1};
constinit GensymSeries* series = &randomSeries;

std::string nextUniqueName() {
  while (series->key <= 0) {
    if (getentropy(&series->key, sizeof series->key) != 0)
      failWithErrno("gensym: the system has no random bytes", errno);
  }
  // It starts with a letter, and so is written with no escape.
  std::string name = "k";
  appendInteger(name, series->key, 36);
  appendInteger(name += '-', series->count++);
  return name;
}

} // namespace

bool useFixedGensyms(bool isFixed) {
  return std::exchange(series, isFixed ? &fixedSeries : &randomSeries) == &fixedSeries;
}

extern "C" {

Value ingot_gensym_new(Value name, bool isNumbered) {
  static constinit Lock lockOnSeries;
  const Held held(lockOnSeries);
  std::string pretty = encode(codePointsOf(name));
  if (isNumbered)
    appendInteger(pretty, series->count);
  return intern(reader::spellGensym({pretty, nextUniqueName()}));
}

Value ingot_gensym_named(Value pretty, Value unique) {
  return intern(reader::spellGensym({encode(codePointsOf(pretty)), encode(codePointsOf(unique))}));
}

Value ingot_gensym_unique_name(Value symbol) {
  const std::optional<reader::GensymNames> names = reader::gensymNames(abi::bytesOf(symbol));
  return names ? decodeText(names->unique) : abi::kAbsent;
}

} // extern "C"
} // namespace ingot::runtime
