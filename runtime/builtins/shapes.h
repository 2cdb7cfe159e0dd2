// The names of shapes: those that the compiler numbered, and those added while the program runs.
#pragma once

#include "runtime/abi/object.h"

#include <string_view>

namespace ingot::runtime {

/// How the objects of a shape print. The text lives as long as the program.
std::string_view shapeName(abi::ShapeId shape);

/// A new shape, with a copy of the name. Shapes are never freed, and the program dies if it makes
/// more than a header can number.
abi::ShapeId addShape(std::string_view name);

} // namespace ingot::runtime
