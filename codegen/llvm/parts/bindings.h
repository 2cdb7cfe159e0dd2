// The names and source positions of a part, which are kept out of its code.
//
// One more line moves every later position, and one more `loop` changes the numbers that keep later
// names apart. So a part counts its own symbols and positions from the start, and the true ones are
// written into its object file, whether that has just been compiled or comes from the cache.
#pragma once

#include "frontend/support/source.h"

#include <llvm/Support/Error.h>

namespace ingot::backend {

struct Bindings {
  /// Gives the name that stands for it.
  std::string addSymbol(llvm::StringRef name);
  /// Gives the line that stands for it.
  uint32_t addPosition(LineAndColumn position);

  std::vector<std::string> symbols;
  /// If there are none, the part has its true positions.
  std::vector<LineAndColumn> positions;
};

/// Takes and gives the bytes of an object file.
llvm::Expected<std::string> bind(std::string object, const Bindings& bindings);

} // namespace ingot::backend
