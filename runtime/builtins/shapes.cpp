#include "runtime/builtins/shapes.h"

#include "runtime/abi/program.h"
#include "runtime/builtins/failure.h"

#include <string>
#include <vector>

namespace ingot::runtime {
namespace {

/// From the first shape after the compiler's.
[[clang::no_destroy]] constinit std::vector<const std::string*> addedNames;

} // namespace

std::string_view shapeName(abi::ShapeId shape) {
  if (shape >= ingot_program.shapeCount)
    return *addedNames[shape - ingot_program.shapeCount];
  const char* name = ingot_program.shapeNames[shape];
  return name != nullptr ? name : "";
}

abi::ShapeId addShape(std::string_view name) {
  size_t shape = ingot_program.shapeCount + addedNames.size();
  if (shape > abi::Header::kMaxShape)
    die("too many different shapes of object");
  addedNames.push_back(new std::string(name));
  return static_cast<abi::ShapeId>(shape);
}

} // namespace ingot::runtime
