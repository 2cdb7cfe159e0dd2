// The names of shapes: those that the compiler numbered, and those added while the program runs.
#pragma once

#include "runtime/abi/object.h"

#include <string>
#include <string_view>

namespace ingot::runtime {

/// A debugger reads these.
struct AddedShape {
  std::string* name;
  uint32_t arity;
};

/// How the objects of a shape print. The text lasts until the shape is reused.
std::string_view shapeName(abi::ShapeId shape);

/// A new shape, with a copy of the name. Shapes are never freed, and the program dies if it makes
/// more than a header can number. A function's shape also knows how many arguments it requires.
abi::ShapeId addShape(std::string_view name, uint32_t arity = 0);
/// From now on a thread can look a shape up while another adds one.
void keepShapesInPlace();
/// Gives another meaning to an added shape that no object and no code has any more.
void reuseShape(abi::ShapeId shape, std::string_view name, uint32_t arity);

} // namespace ingot::runtime
