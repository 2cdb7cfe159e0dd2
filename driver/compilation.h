// The compiler from top to bottom: source, typed IR, object code, executable.
#pragma once

#include "driver/input.h"

namespace ingot::driver {

struct Product {
  std::string bytes;
  /// As they were printed.
  std::string warnings;
};

/// Goes as far as the options ask, and returns what that stage makes. It adds the files that the
/// program reads to `sources`, and exits on an error.
Product compile(const Options& options, const Input& input, Sources& sources);

} // namespace ingot::driver
