// For a builtin that measures a text or a bytevector, and then relies on what it has found.
#pragma once

#include "runtime/os/lock.h"

#include <string>

namespace ingot::runtime {

/// A view that no other thread can change. It is a copy only if there is one that could.
template <typename Unit>
class SteadyCopy {
public:
  explicit SteadyCopy(std::basic_string_view<Unit> units) : units_(units) {
    if (hasThreads()) [[unlikely]]
      units_ = copy_.assign(units);
  }
  SteadyCopy(const SteadyCopy&) = delete;
  SteadyCopy& operator=(const SteadyCopy&) = delete;

  operator std::basic_string_view<Unit>() const { return units_; }

private:
  std::basic_string_view<Unit> units_;
  std::basic_string<Unit> copy_;
};

} // namespace ingot::runtime
