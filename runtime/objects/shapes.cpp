#include "runtime/objects/shapes.h"

#include "runtime/abi/arities.h"
#include "runtime/abi/failure.h"
#include "runtime/abi/primitives.h"
#include "runtime/abi/program.h"
#include "runtime/os/lock.h"

#include <string>
#include <vector>

namespace ingot::runtime {

/// From the first shape after the compiler's. A debugger finds them by this symbol.
[[clang::no_destroy]] constinit std::vector<AddedShape> addedShapes asm("ingot_added_shapes");

std::string_view shapeName(abi::ShapeId shape) {
  if (shape >= ingot_program.shapeCount)
    return *addedShapes[shape - ingot_program.shapeCount].name;
  const char* name = ingot_program.shapeNames[shape];
  return name != nullptr ? name : "";
}

abi::ShapeId addShape(std::string_view name, uint32_t arity) {
  static constinit Lock lock;
  const Held held(lock, Wait::Running);
  size_t shape = ingot_program.shapeCount + addedShapes.size();
  if (shape > abi::Header::kMaxShape)
    die("too many different shapes of object");
  addedShapes.push_back({new std::string(name), arity});
  return static_cast<abi::ShapeId>(shape);
}

void keepShapesInPlace() {
  addedShapes.reserve(abi::Header::kMaxShape);
}

void reuseShape(abi::ShapeId shape, std::string_view name, uint32_t arity) {
  AddedShape& added = addedShapes[shape - ingot_program.shapeCount];
  *added.name = name;
  added.arity = arity;
}

extern "C" int64_t ingot_required_arguments(abi::Value callable) {
  const abi::ShapeId shape = abi::headerOf(callable).shape();
  if (shape >= ingot_program.shapeCount)
    return addedShapes[shape - ingot_program.shapeCount].arity;
  return ingot_shape_arities[shape];
}

} // namespace ingot::runtime
