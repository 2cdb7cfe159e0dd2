// Run-time values as the data that a reader would make of their written form.
#pragma once

#include "frontend/reader/datum.h"
#include "runtime/abi/value.h"

namespace ingot::eval {

/// Fills an empty table, whose first datum is then the whole. It keeps sharing and cycles. Gives a
/// vector with the value behind each datum.
abi::Value convertToData(abi::Value value, reader::Data& data);

} // namespace ingot::eval
