#pragma once

namespace ingot::driver {

/// Reads, evaluates and prints, by the rules of the language's session, until the input ends.
[[noreturn]] void runRepl();

} // namespace ingot::driver
