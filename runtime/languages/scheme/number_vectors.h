// SRFI 4's vectors of raw numbers. One of bytes is a bytevector, and any other is a box around one,
// whose sort gives the type of its items.
#pragma once

#include "frontend/reader/item_types.h"
#include "runtime/languages/scheme/boxes.h"

#include <string>

namespace ingot::runtime {

inline bool isNumberVector(abi::Value value) {
  return isBox(value) && value.as<Box>()->sort() > Box::Sort::LastOfValues;
}

/// The position in `kItemTypes`, or 0 for a box that is no vector of raw numbers.
inline size_t itemTypeOf(const Box& box) {
  const auto last = static_cast<int64_t>(Box::Sort::LastOfValues);
  return box.sortNumber.asFixnum() > last ? box.sortNumber.asFixnum() - last : 0;
}

/// Appends the written form of one. It is null until the first is made, so that a program with none
/// holds no code for that.
inline constinit void (*appendNumberVector)(std::string& out, const Box& vector) = nullptr;

} // namespace ingot::runtime
