// C's memory. With a constant size, each access is one load or store.

#include "runtime/abi/address.h"
#include "runtime/abi/object.h"
#include "runtime/abi/primitives.h"

#include <cstdlib>
#include <cstring>

namespace ingot::runtime {
namespace {

/// A field of a packed struct need not be aligned.
template <typename T>
T loadFromC(abi::Address address) {
  T value;
  std::memcpy(&value, abi::at<char>(address), sizeof(T));
  return value;
}

template <typename T>
void storeInC(abi::Address address, T value) {
  std::memcpy(abi::at<char>(address), &value, sizeof(T));
}

} // namespace

extern "C" {

int64_t ingot_load_small(uint64_t address, int64_t size, bool isSigned) {
  if (size == sizeof(int8_t))
    return isSigned ? int64_t{loadFromC<int8_t>(address)} : loadFromC<uint8_t>(address);
  if (size == sizeof(int16_t))
    return isSigned ? int64_t{loadFromC<int16_t>(address)} : loadFromC<uint16_t>(address);
  return isSigned ? int64_t{loadFromC<int32_t>(address)} : loadFromC<uint32_t>(address);
}

uint64_t ingot_load_word(uint64_t address) {
  return loadFromC<uint64_t>(address);
}

abi::Value ingot_load_signed_word(uint64_t address) {
  return abi::ingot_word_to_integer(loadFromC<int64_t>(address), true);
}

double ingot_load_float(uint64_t address, int64_t size) {
  return size == sizeof(float) ? loadFromC<float>(address) : loadFromC<double>(address);
}

void ingot_store_integer(uint64_t address, int64_t size, uint64_t word) {
  std::memcpy(abi::at<char>(address), &word, size);
}

void ingot_store_float(uint64_t address, int64_t size, double number) {
  if (size == sizeof(float))
    storeInC(address, static_cast<float>(number));
  else
    storeInC(address, number);
}

void ingot_copy_memory(uint64_t to, uint64_t from, int64_t size) {
  std::memcpy(abi::at<char>(to), abi::at<char>(from), size);
}

uint64_t ingot_allocate_memory(uint64_t size) {
  return abi::addressOf(std::malloc(size));
}

void ingot_free_memory(uint64_t address) {
  std::free(abi::at<void>(address));
}

/// The collector pins whatever a live register or slot of the stack refers to.
void ingot_hold_in_place(abi::Value object) {
  asm volatile("" : : "r"(object.bits) : "memory");
}

uint64_t ingot_address_of_bytes(abi::Value bytes) {
  return abi::addressOf(bytes.as<abi::Bytevector>()->items());
}

} // extern "C"
} // namespace ingot::runtime
