// What it takes to start a program, for `main` and for a library.
#pragma once

#include <cstddef>
#include <optional>

namespace ingot::runtime {

/// Reads the settings, and maps the stack and the heap.
void prepareMemory();

/// An environment variable that holds a number, which may end in K, M or G.
std::optional<size_t> readSetting(const char* name);

/// Abandons every active call, and calls a function that does not return.
[[noreturn]] void restartWith(void (*function)());

} // namespace ingot::runtime
