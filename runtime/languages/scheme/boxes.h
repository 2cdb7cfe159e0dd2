// Boxes. Unlike a record, one is compared, hashed and written by what it holds.
#pragma once

#include "runtime/abi/object.h"

namespace ingot::runtime {

struct Box {
  static constexpr abi::Tag kTag = abi::Tag::Object;
  static constexpr abi::Header kHeader = abi::Header::sized(Kind::Box, abi::Format::Values, 2);

  /// A box around a vector makes a type of vector whose items are of one kind. The later sorts
  /// are those of number_vectors.h.
  enum class Sort : uint8_t { Plain, FixnumVector, FloatVector, LastOfValues = FloatVector };

  abi::Header header;
  /// A fixnum.
  abi::Value sortNumber;
  abi::Value contents;

  Sort sort() const { return static_cast<Sort>(sortNumber.asFixnum()); }
};

inline bool isBox(abi::Value value) {
  return abi::isObject(value, Kind::Box);
}

} // namespace ingot::runtime
