// Calls of `apply`, `map` and `for-each` on short lists that are made on the spot, as in
//
//   (apply + (map * (list a b) (coordinates point)))
//
// Nothing else can reach such a list, so its length is known and the call needs no loop.
#pragma once

#include "frontend/scheme/core.h"

namespace ingot::scheme {

enum class ListWalk : uint8_t { Apply, Map, ForEach };

struct ShortListCall {
  ListWalk walk;
  std::string_view name;
  /// Of its shortest list.
  size_t length;
};

std::optional<ShortListCall> asShortListCall(const Call& call);

} // namespace ingot::scheme
