// The operations on whole texts.

#include "runtime/abi/primitives.h"
#include "runtime/objects/arrays.h"

namespace ingot::runtime {

using abi::Value;

namespace {

/// For an item of a list that the program has checked.
std::u32string_view checkedCodePointsOf(Value item) {
  if (!abi::isObject(item, Kind::Text))
    failAfterRace();
  return codePointsOf(item);
}

} // namespace

extern "C" {

void ingot_text_copy(Value to, int64_t at, Value from, int64_t start, int64_t end) {
  copyRange<abi::Text>(to, at, from, start, end);
}

Value ingot_text_slice(Value text, int64_t start, int64_t end) {
  return makeText(codePointsOf(text, start, end));
}

Value ingot_text_append(Value left, Value right) {
  abi::Text* text = allocateText(codePointsOf(left).size() + codePointsOf(right).size());
  char32_t* middle = std::ranges::copy(codePointsOf(left), text->items()).out;
  std::ranges::copy(codePointsOf(right), middle);
  return valueOf(text);
}

Value ingot_text_join(Value texts) {
  size_t length = 0;
  forEachItem(texts, [&](Value part) { length += checkedCodePointsOf(part).size(); });
  abi::Text* text = allocateText(length);
  std::span rest(text->items(), length);
  forEachItem(texts, [&](Value part) {
    rest = rest.subspan(checkedCodePointsOf(part).copy(rest.data(), rest.size()));
  });
  if (!rest.empty())
    failAfterRace();
  return valueOf(text);
}

bool ingot_text_less(Value left, Value right) {
  return codePointsOf(left) < codePointsOf(right);
}

} // extern "C"
} // namespace ingot::runtime
