// The compiler's view of the table in primitives.def.
#pragma once

#include "frontend/ir/type.h"

#include <optional>
#include <string_view>
#include <vector>

namespace ingot::ir {

enum class Primitive : uint16_t {
#define PRIMITIVE(id, symbol, parameters, result, effect, flow) id,
#include "frontend/ir/primitives.def"
};

/// What a call does beside giving its result. One whose result is unused is removed unless it acts.
enum class Effect : uint8_t {
  Pure,      ///< Touches no memory that can change.
  Reads,     ///< Reads the heap, and neither writes nor allocates.
  Allocates, ///< Reads and allocates; any other change is invisible to the program.
  Acts,      ///< Writes, performs I/O or may fail.
  Reenters,  ///< Pure, but in a program that holds it a call may return more than once.
};

/// Where the objects passed to a primitive can go. Type inference relies on it for soundness: when
/// in doubt, a row says Keeps.
enum class Flow : uint8_t {
  Keeps,        ///< Anywhere: they may be stored, returned, called, or have values put in them.
  Borrows,      ///< Nowhere: neither they nor their contents are kept or returned, and no value is
                ///< put in them. The result shares no object with them.
  Reports,      ///< To the error handler, if the program sets one.
  NewContainer, ///< The result is new, and holds only the last argument, if any.
  GetsElement,  ///< The result is an element of the first argument, or absent if its type allows.
  PutsElement,  ///< The last argument becomes an element of the first.
  PutsEntry,    ///< The second and third arguments become a key and an element of the first.
  ListsKeys,    ///< The result is new, and holds the keys of the first argument.
  FindsMethod,  ///< As FindMethod does.
  Binds,        ///< As Bind does.
};

/// No length or index is larger, so that sums of a few of them are fixnums.
inline constexpr int64_t kMaxIndex = (int64_t{1} << 48) - 1;

struct OperandType {
  Type type;
  Representation representation;
};

struct PrimitiveInfo {
  std::string_view symbol;
  std::vector<OperandType> parameters;
  /// Unspecified for Void, and none for Never.
  OperandType result;
  /// Whether the C function returns void.
  bool isVoid;
  Effect effect;
  Flow flow;

  /// The symbol without its `ingot_`.
  std::string_view name() const { return symbol.substr(symbol.find('_') + 1); }
};

const PrimitiveInfo& infoOf(Primitive primitive);
std::optional<Primitive> findPrimitive(std::string_view name);

} // namespace ingot::ir
