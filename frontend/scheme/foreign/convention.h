// Where a target's C passes each argument and the result, as places in an `ir::CFrame`.
#pragma once

#include "frontend/scheme/foreign/ftypes.h"

namespace ingot::scheme {

/// How one value travels.
struct Passage {
  /// So many bytes, from an offset in the value, are at a place in the frame.
  struct Piece {
    size_t offset;
    size_t size;
    size_t place;
  };

  std::vector<Piece> pieces;
  /// Whether the only piece is the address of a copy.
  bool isIndirect = false;

  size_t place() const { return pieces.front().place; }
};

struct Passages {
  std::vector<Passage> parameters;
  Passage result;
  /// How many bytes of the stack the arguments take. It is a whole number of words.
  size_t stackSize = 0;
};

/// The architecture is as in `FrontendContext`.
Passages findPassages(const Prototype& prototype, std::string_view architecture);

/// The size rounded up to whole words.
size_t inWholeWords(size_t size);

} // namespace ingot::scheme
