// How a fuzz target reports a finding that the sanitizers cannot see.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <string>

namespace ingot::fuzz {

inline void require(bool holds, const std::string& otherwise) {
  if (holds)
    return;
  std::fprintf(stderr, "%s\n", otherwise.c_str());
  std::abort();
}

} // namespace ingot::fuzz
