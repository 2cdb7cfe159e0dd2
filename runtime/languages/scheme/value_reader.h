// Reading a datum as a run-time value.
#pragma once

#include "frontend/reader/scheme_lexer.h"
#include "runtime/abi/value.h"

namespace ingot::runtime {

/// Gives the next datum, the end-of-file object, or a `String` that says what is wrong. It takes
/// the same tokens as `reader::readDatum`. The lexer's source must bear the heap's allocations.
abi::Value readValue(reader::SchemeLexer& lexer);

} // namespace ingot::runtime
