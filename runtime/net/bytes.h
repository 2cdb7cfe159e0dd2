// Objects of C++ that the program holds as bytevectors.
#pragma once

#include "runtime/objects/arrays.h"

#include <array>
#include <bit>

namespace ingot::runtime {

template <typename T>
abi::Value packBytes(const T& object) {
  const auto bytes = std::bit_cast<std::array<char, sizeof(T)>>(object);
  return makeBytevector({bytes.data(), bytes.size()});
}

template <typename T>
T unpackBytes(abi::Value bytevector) {
  std::array<char, sizeof(T)> bytes{};
  abi::bytesOf(bytevector).copy(bytes.data(), bytes.size());
  return std::bit_cast<T>(bytes);
}

} // namespace ingot::runtime
