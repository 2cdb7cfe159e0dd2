// The values that a reader's data stand for.
#pragma once

#include "frontend/reader/datum.h"
#include "runtime/abi/value.h"

namespace ingot::runtime {

/// For a datum that is neither a list nor a vector.
abi::Value valueOfAtom(const reader::Datum& atom);

/// `keptValue` is needed only for data that were made from run-time values.
abi::Value valueOfDatum(const reader::Data& data, reader::DatumId root,
                        abi::Value (*keptValue)(uint32_t index) = nullptr);

} // namespace ingot::runtime
