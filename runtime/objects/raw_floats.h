// A vector, or the storage of a list, whose items are all floats may hold them as plain doubles.
//
// Only a compiled loop makes an array raw, before it runs through it. The array stays so until
// something else is stored in it, or the runtime takes a list's items. Both forms have the same
// size, so each change is made in place.
#pragma once

#include "runtime/abi/object.h"

namespace ingot::runtime {

/// These take a vector or a list's storage.
inline bool holdsRawFloats(abi::Value array) {
  return abi::headerOf(array).format() == abi::Format::Floats;
}

/// Tells whether the first `count` items are all floats, and so are now raw. Any that follow must
/// not be in use. It does not try until enough `uses` have been foretold to repay the change.
bool unboxItems(abi::Value array, size_t count, size_t uses);

/// The array must be raw.
[[gnu::cold]] void boxItems(abi::Value array);

} // namespace ingot::runtime
