// What a reader makes of parenthesised text. Data name their parts by ID, so they can be shared,
// cyclic and of any depth, and a client can visit them all in a plain loop over the table.
#pragma once

#include "frontend/ir/kind.h"
#include "frontend/support/source.h"

#include <memory>
#include <string>
#include <vector>

namespace ingot::reader {

struct Datum;
using DatumId = Id<Datum>;

enum class DatumKind : uint8_t {
  Boolean,
  Character,
  Number,
  String,
  Symbol,
  Bytevector, ///< Any other vector of raw numbers too.
  List,       ///< The empty list too.
  Vector,
  Singleton, ///< The only value of some kind, such as `#!eof`.
};

/// The kind of `#!default`.
inline constexpr Kind kDefaultObject = Kind::Nil;

struct Datum {
  DatumKind kind = DatumKind::List;
  Span span;
  /// A code point, 1 for true and 0 for false, the `Kind` of a singleton, or for a bytevector a
  /// position in `kItemTypes`.
  char32_t scalar = 0;
  /// Of a string or a symbol, in UTF-8; of a bytevector; or a number or a singleton as it is
  /// written.
  std::string text;
  /// Of a list or a vector. Each has a larger ID than this datum, unless a label refers to it.
  std::vector<DatumId> items;
  /// What follows the dot, if a list has one. It then has at least one item.
  DatumId tail;
  /// Holds a run-time value that has no written form, as in frontend/ir/evaluator.h. Such a datum
  /// passes for an empty bytevector.
  std::shared_ptr<const uint32_t> kept;

  Kind singleton() const { return static_cast<Kind>(scalar); }
  bool isNumberVector() const { return kind == DatumKind::Bytevector && scalar != 0; }
  bool isEof() const { return kind == DatumKind::Singleton && singleton() == Kind::Eof; }
};

using Data = Table<Datum>;

} // namespace ingot::reader
