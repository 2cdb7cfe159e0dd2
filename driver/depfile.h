#pragma once

#include <string>
#include <vector>

namespace ingot::driver {

/// A rule for make and ninja. The first input is the program's own source; each other one also gets
/// an empty rule, so that make does not stop once it is deleted. Fails if a path cannot be written
/// in that syntax.
std::string makeDepfile(const std::string& output, const std::vector<std::string>& inputs);

} // namespace ingot::driver
