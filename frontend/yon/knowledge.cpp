#include "frontend/yon/knowledge.h"

#include <algorithm>

namespace ingot::yon {
namespace {

// These bound the cost of inference. What lies beyond them is merely unknown.
constexpr size_t kMaxParts = 32;
constexpr size_t kMaxDepth = 48;
/// How far down a word's arguments are looked for.
constexpr uint32_t kArgumentDepth = 8;

size_t sizeOf(const Known& value) {
  return value.parts.empty() ? 1 : 1 + sizeOf(value.parts[0]) + sizeOf(value.parts[1]);
}

} // namespace

Known Known::combine(Form form, Known first, Known second) {
  if (sizeOf(first) + sizeOf(second) > kMaxParts)
    return {};
  return {.form = form, .parts = {std::move(first), std::move(second)}};
}

Known meet(const Known& first, const Known& second) {
  if (first.form != second.form || first.parts.empty())
    return first == second ? first : Known();
  return Known::combine(first.form, meet(first.parts[0], second.parts[0]),
                        meet(first.parts[1], second.parts[1]));
}

KnownStack KnownStack::ofInputs() {
  KnownStack stack;
  for (uint32_t depth = kArgumentDepth; depth-- > 0;)
    stack.push({.form = Known::Form::Input, .depth = depth});
  return stack;
}

void KnownStack::push(Known value) {
  if (!values_.empty() || value.form != Known::Form::Anything)
    values_.push_back(std::move(value));
  keepTop(kMaxDepth);
}

Known KnownStack::pop() {
  Known top = at(0);
  if (!values_.empty())
    values_.pop_back();
  return top;
}

Known KnownStack::at(size_t depth) const {
  return depth < values_.size() ? values_[values_.size() - 1 - depth] : Known();
}

void KnownStack::keepTop(size_t count) {
  const auto isKnown = [](const Known& value) { return value.form != Known::Form::Anything; };
  const auto first = values_.end() - std::min(count, values_.size());
  values_.erase(values_.begin(), std::find_if(first, values_.end(), isKnown));
}

bool KnownStack::offersFunc() const {
  const auto first = values_.end() - std::min<size_t>(kArgumentDepth, values_.size());
  return std::any_of(first, values_.end(), [](const Known& value) { return value.isFunc(); });
}

Known KnownStack::substitute(const Known& result) const {
  if (result.form == Known::Form::Input)
    return at(result.depth);
  if (result.parts.empty())
    return result;
  return Known::combine(result.form, substitute(result.parts[0]), substitute(result.parts[1]));
}

KnownStack meet(const KnownStack& first, const KnownStack& second) {
  KnownStack common;
  for (size_t depth = std::min(first.size(), second.size()); depth-- > 0;)
    common.push(meet(first.at(depth), second.at(depth)));
  return common;
}

} // namespace ingot::yon
