// Pseudo-random numbers from Blackman and Vigna's generator xoshiro256**.
#include "runtime/abi/primitives.h"
#include "runtime/objects/arrays.h"
#include "runtime/os/lock.h"

#include <array>
#include <unistd.h>

namespace ingot::runtime {
namespace {

using abi::Value;
using State = std::array<uint64_t, 4>;

State& stateIn(Value bytevector) {
  return *reinterpret_cast<State*>(bytevector.as<abi::Bytevector>()->items());
}

uint64_t nextWord(State& state) {
  // Threads that share a generator would otherwise draw the same numbers, and spoil its state.
  static constinit std::array<Lock, 61> locks;
  const Held held(locks[abi::addressOf(&state) % locks.size()], Wait::Running);
  const auto [a, b, c, d] = state;
  state = {a ^ b ^ d, a ^ b ^ c, a ^ c ^ (b << 17), std::rotl(b ^ d, 45)};
  return std::rotl(b * 5, 7) * 9;
}

/// One step of SplitMix64, which is a bijection.
uint64_t scramble(uint64_t word) {
  word += 0x9e37'79b9'7f4a'7c15;
  word = (word ^ (word >> 30)) * 0xbf58'476d'1ce4'e5b9;
  word = (word ^ (word >> 27)) * 0x94d0'49bb'1331'11eb;
  return word ^ (word >> 31);
}

} // namespace

extern "C" {

void ingot_random_seed(Value generator, Value seed) {
  State state = {0, 1, 2, 3};
  for (uint64_t& word : state) {
    word = scramble(word);
    for (const uint8_t byte : abi::bytesOf(seed))
      word = scramble(word ^ byte);
  }
  state[0] |= 1;
  stateIn(generator) = state;
}

/// Lemire's method: the high half of a product, drawn again in the few cases that would bias it.
int64_t ingot_random_below(Value generator, int64_t limit) {
  const auto range = static_cast<uint64_t>(limit);
  while (true) {
    const __uint128_t product = __uint128_t{nextWord(stateIn(generator))} * range;
    const auto low = static_cast<uint64_t>(product);
    if (low >= range || low >= -range % range)
      return static_cast<int64_t>(product >> 64);
  }
}

double ingot_random_fraction(Value generator) {
  while (true) {
    if (const uint64_t bits = nextWord(stateIn(generator)) >> 11; bits != 0)
      return static_cast<double>(bits) * 0x1p-53;
  }
}

Value ingot_random_entropy() {
  std::array<char, sizeof(State)> bytes{};
  getentropy(bytes.data(), bytes.size());
  return makeBytevector({bytes.data(), bytes.size()});
}

} // extern "C"

} // namespace ingot::runtime
