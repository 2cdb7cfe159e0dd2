// The fields that a record shows when it is written. Nothing here allocates in the heap.
#pragma once

#include "runtime/abi/value.h"

#include <span>
#include <string>

namespace ingot::runtime {

class RecordFields {
public:
  /// Whether the value is a record that is written through these methods.
  virtual bool describes(abi::Value value) const = 0;
  /// The values of its fields, but for raw numbers. They are good until the next call.
  virtual std::span<const abi::Value> partsOf(abi::Value record) const = 0;
  /// Appends the text that comes before one of those values, and gives the value. Past the last, it
  /// appends the rest and gives absent. `cursor` starts as 0, and only this changes it.
  virtual abi::Value writeUpToPart(std::string& out, abi::Value record, size_t& cursor) const = 0;

protected:
  ~RecordFields() = default;
};

/// Null in a program that has no such records, and so links nothing for them.
inline constinit const RecordFields* recordFields = nullptr;

} // namespace ingot::runtime
