// The words of IR text, for its printer and its reader. docs/ir-text.md describes the whole.
#pragma once

#include "frontend/ir/module.h"

#include <algorithm>
#include <array>

namespace ingot::ir::spelling {

// Each of these is in the order of an enumeration.
inline constexpr std::array kOperations = {
#define OPERATION(id, name) std::string_view(name),
#include "frontend/ir/operations.def"
};
inline constexpr auto kRepresentations =
    std::to_array<std::string_view>({"tagged", "i64", "f64", "i1", "u64", "either"});
/// By the index of the origin.
inline constexpr auto kBignumSizes = std::to_array<std::string_view>({"word", "huge"});
inline constexpr auto kFrames = std::to_array<std::string_view>({"kept", "tail", "maybe_tail"});
inline constexpr auto kSurpluses = std::to_array<std::string_view>({"fails", "dropped", "listed"});
inline constexpr auto kSharings = std::to_array<std::string_view>({"none", "read", "write"});
inline constexpr auto kStages = std::to_array<std::string_view>({"nested", "flat", "unboxed"});

template <typename Enumeration>
std::string wordFor(Enumeration value, std::span<const std::string_view> words) {
  return std::string(words[static_cast<size_t>(value)]);
}

template <typename Meaning>
struct Word {
  std::string_view text;
  Meaning meaning;
};

inline constexpr auto kKindGroups = std::to_array<Word<KindSet>>(
    {{"bool", kBooleans}, {"number", kNumbers}, {"callable", kCallables}});

inline constexpr auto kFunctionFlags = std::to_array<Word<bool Function::*>>({
    {"library", &Function::isLibrary},
    {"identity", &Function::hasIdentity},
    {"inline", &Function::prefersInlining},
    {"cold", &Function::isCold},
    {"takes_closure", &Function::takesClosure},
});

inline constexpr auto kMessages = std::to_array<Word<std::string Messages::*>>({
    {"wrong_argument_count", &Messages::wrongArgumentCount},
    {"stack_overflow", &Messages::stackOverflow},
    {"out_of_memory", &Messages::outOfMemory},
});

/// Whether a byte can be in a word, and so in a name without quotes.
constexpr bool isInWord(char byte) {
  return static_cast<unsigned char>(byte) > ' ' &&
         std::string_view("()[]{},:;@\"\\").find(byte) == std::string_view::npos;
}

constexpr bool isNumeral(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

/// Things of one name are told apart as `x`, `x.1` and `x.2`, and things with none as `0` and `1`.
/// This gives the name again.
constexpr std::string_view withoutNumber(std::string_view word) {
  const size_t dot = word.rfind('.');
  if (dot != std::string_view::npos && isNumeral(word.substr(dot + 1)))
    return word.substr(0, dot);
  return isNumeral(word) ? std::string_view() : word;
}

/// `tuple3` is the layout of three values.
inline constexpr std::string_view kTuplePrefix = "tuple";

constexpr bool namesTuple(std::string_view word) {
  return word.starts_with(kTuplePrefix) && isNumeral(word.substr(kTuplePrefix.size()));
}

/// Whether a word may follow a type. The name of a layout cannot be one, since it follows a kind.
constexpr bool followsType(std::string_view word) {
  return word.empty() || word == "=" || word == "|" || word == "as";
}

/// The slot that a field has unless the text gives another.
inline uint32_t usualSlot(const Layout& layout, size_t position) {
  return position + (layout.function ? 1 : 0);
}

inline bool sharesItsFields(const Layout& layout) {
  return layout.kind == Kind::Pair || layout.kind == Kind::Tuple;
}

} // namespace ingot::ir::spelling
