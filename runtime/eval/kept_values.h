// What a frontend and the heap hold of each other: see frontend/ir/holder.h.
#pragma once

#include "frontend/ir/evaluator.h"
#include "runtime/abi/value.h"

namespace ingot::eval {

/// The indices below this one are those of a piece's own data.
inline constexpr uint32_t kFirstKeptIndex = uint32_t{1} << 31;

/// It does not allocate in the heap.
Kept keep(abi::Value value);
abi::Value keptValue(uint32_t index);

/// Makes a holder live as long as an object of the heap does.
void attach(abi::Value object, std::shared_ptr<Holder> holder);

/// Whether holders have grown so much since the last full collection that another would pay.
bool haveHoldersGrown();

} // namespace ingot::eval
