// The calls of names that start with `$`, in the library:
//
//   $is(value, "fixnum bignum")   Whether the value is of one of these kinds of kinds.def.
//   $symbol("name")
//   $state("name")                Read and write a variable of Linker::state.
//   $set_state("name", value)
//   $string_length(value)         Any other name is that of a primitive, which trusts its caller.
#pragma once

#include "frontend/sl/operations.h"

namespace ingot::sl {

ir::ValueId applyIntrinsic(Operations& code, std::string_view name,
                           std::vector<ir::ValueId> arguments);

} // namespace ingot::sl
