// The shapes of evaluated functions and layouts. Modules that describe one alike share it. It is
// used again once no module and no object has it.
#pragma once

#include "runtime/abi/object.h"

#include <string>
#include <vector>

namespace ingot::eval {

/// Those of one module.
class LinkedShapes {
public:
  LinkedShapes() = default;
  LinkedShapes(const LinkedShapes&) = delete;
  LinkedShapes& operator=(const LinkedShapes&) = delete;
  ~LinkedShapes();

  /// The key must tell it from any that differs in the other two.
  abi::ShapeId add(std::string key, std::string_view printedForm, uint32_t arity);

  /// Whether so many have been made since the last `freeUnused` that another would pay.
  static bool haveGrown();
  /// It must come straight after a full collection.
  static void freeUnused();

private:
  /// For each, the count of the modules that have it.
  std::vector<size_t*> moduleCounts_;
};

} // namespace ingot::eval
