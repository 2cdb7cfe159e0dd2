// The globals of evaluated code. Each is the car of a pair that never moves, so code can hold its
// address, and that starts absent. It is freed like any object, once its name is no longer kept.
#pragma once

#include "runtime/abi/value.h"

#include <string_view>

namespace ingot::eval {

abi::Value newGlobal();

enum class Lifetime : uint8_t { WhileReached, ForGood };
/// The one that all modules know by this name. If there is none, it makes one with this lifetime.
abi::Value namedGlobal(std::string_view name, Lifetime lifetime = Lifetime::ForGood);
/// It does not allocate.
bool hasGlobal(std::string_view name);
/// Frees each name for a new one.
void forgetNamedGlobals();

} // namespace ingot::eval
