// Reads a vector in any of its formats: values, raw floats or raw words.
#pragma once

#include "runtime/abi/object.h"

namespace ingot::runtime {

inline bool holdsRawNumbers(abi::Value vector) {
  return abi::headerOf(vector).format() != abi::Format::Values;
}

/// It allocates nothing.
class ItemReader {
public:
  explicit ItemReader(abi::Value vector) : vector_(*vector.as<abi::Vector>()) {}

  size_t size() const { return vector_.length(); }

  /// A number may be in the reader itself, and so be good only until the next is read.
  abi::Value operator[](size_t index) {
    const abi::Value item = vector_.items()[index];
    if (vector_.header.format() == abi::Format::Values) [[likely]]
      return item;
    if (vector_.header.format() == abi::Format::Words)
      return valueOfWord(item.bits);
    return valueOfFloat(std::bit_cast<double>(item));
  }

private:
  struct BoxedWord {
    abi::Bignum bignum;
    uint64_t limb;
  };

  abi::Value valueOfFloat(double number) {
    float_ = {abi::BoxedFloat::kHeader, number};
    return abi::Value::selfTagged(number).value_or(
        abi::Value::pointer(&float_, abi::BoxedFloat::kTag));
  }

  abi::Value valueOfWord(uint64_t word) {
    if (word <= kMaxFixnum)
      return abi::Value::fixnum(static_cast<int64_t>(word));
    word_ = {{abi::Bignum::headerFor(1), 1}, word};
    return abi::Value::pointer(&word_, abi::Bignum::kTag);
  }

  const abi::Vector& vector_;
  abi::BoxedFloat float_ = {};
  BoxedWord word_ = {};
};

} // namespace ingot::runtime
