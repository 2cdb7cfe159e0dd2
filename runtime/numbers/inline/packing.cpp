// Numbers packed into bytevectors. With a constant size, each access is one load or store.

#include "runtime/abi/object.h"
#include "runtime/abi/primitives.h"

#include <bit>
#include <cstring>

namespace ingot::runtime {

using abi::Value;

// The items of a vector of raw numbers are stored through types that nothing else has. Unlike a
// copy of bytes, such a store is known to leave lengths and pointers alone, so a loop loads those
// once and can be vectorised. Stores of different sizes are taken not to overlap either, but the
// items of one vector have one size. Clang would treat a type of an unnamed namespace as bytes.
enum class Item8 : uint8_t {};
enum class Item16 : uint16_t {};
enum class Item32 : uint32_t {};
enum class Item64 : uint64_t {};

namespace {

static_assert(std::endian::native == std::endian::little);

/// The bits of a word that a number of this many bytes leaves unused.
int64_t spareBits(int64_t size) {
  return 64 - (8 * size);
}

uint64_t reverseBytes(uint64_t word, int64_t size) {
  return __builtin_bswap64(word) >> spareBits(size);
}

[[gnu::always_inline]] inline uint64_t unpack(Value bytes, int64_t index, int64_t size,
                                              bool isBigEndian) {
  uint64_t word = 0;
  std::memcpy(&word, bytes.as<abi::Bytevector>()->items() + index, size);
  return isBigEndian ? reverseBytes(word, size) : word;
}

template <typename Item>
void storeItem(uint8_t* place, uint64_t word) {
  *reinterpret_cast<Item*>(place) = static_cast<Item>(word);
}

[[gnu::always_inline]] inline void pack(Value bytes, int64_t index, int64_t size, Value order,
                                        uint64_t word) {
  uint8_t* place = bytes.as<abi::Bytevector>()->items() + index;
  if (order != abi::kAbsent) {
    const uint64_t ordered = order == abi::kFalse ? word : reverseBytes(word, size);
    std::memcpy(place, &ordered, size);
  } else if (size == 1) {
    storeItem<Item8>(place, word);
  } else if (size == 2) {
    storeItem<Item16>(place, word);
  } else if (size == 4) {
    storeItem<Item32>(place, word);
  } else {
    storeItem<Item64>(place, word);
  }
}

} // namespace

extern "C" {

int64_t ingot_unpack_small(Value bytes, int64_t index, int64_t size, bool isBigEndian) {
  return static_cast<int64_t>(unpack(bytes, index, size, isBigEndian));
}

uint64_t ingot_unpack_word(Value bytes, int64_t index, int64_t size, bool isBigEndian) {
  return unpack(bytes, index, size, isBigEndian);
}

Value ingot_unpack_integer(Value bytes, int64_t index, int64_t size, bool isBigEndian,
                           bool isSigned) {
  const uint64_t word = unpack(bytes, index, size, isBigEndian);
  const int64_t extended = static_cast<int64_t>(word << spareBits(size)) >> spareBits(size);
  return abi::ingot_word_to_integer(isSigned ? extended : static_cast<int64_t>(word), isSigned);
}

void ingot_pack_integer(Value bytes, int64_t index, int64_t size, Value order, uint64_t word) {
  pack(bytes, index, size, order, word);
}

double ingot_unpack_float(Value bytes, int64_t index, int64_t size, bool isBigEndian) {
  const uint64_t word = unpack(bytes, index, size, isBigEndian);
  if (size == sizeof(float))
    return std::bit_cast<float>(static_cast<uint32_t>(word));
  return std::bit_cast<double>(word);
}

void ingot_pack_float(Value bytes, int64_t index, int64_t size, Value order, double number) {
  const uint64_t word = size == sizeof(float) ? std::bit_cast<uint32_t>(static_cast<float>(number))
                                              : std::bit_cast<uint64_t>(number);
  pack(bytes, index, size, order, word);
}

} // extern "C"
} // namespace ingot::runtime
