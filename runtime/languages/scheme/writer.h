// The external representation of data, as R7RS has it.
#pragma once

#include "runtime/abi/value.h"

#include <string>

namespace ingot::runtime {

enum class Style : uint8_t {
  Display,     ///< As Write, but texts, characters and symbols stand for themselves.
  Write,       ///< Reads back, with labels only to break cycles.
  WriteShared, ///< With a label on each pair, vector and record that occurs twice.
  WriteSimple, ///< With no labels, so that a cycle goes on for ever.
};

/// Once the text is longer than `limit`, "..." stands for the remaining items. Nothing is allocated
/// in the heap.
std::string formatDatum(abi::Value datum, Style style, size_t limit);

} // namespace ingot::runtime
