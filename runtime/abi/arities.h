#pragma once

#include <cstdint>

/// Defined by the compiled program: for each of the compiler's shapes, how many arguments its
/// functions require, up to 255.
extern "C" const uint8_t ingot_shape_arities[];
