// The layout of objects: all that the collector needs to know, and the objects that the compiler
// lays out as static data. Objects are aligned to a word. Those outside the heap never move.
//
// Every object but a pair starts with a header. Its tag is one that no value has, so a walk through
// the heap can tell the two apart.
//
//   bits     63..44   43..32   31..16     15..8   7..3     2..0
//   Shaped   shape    slots    raw mask   kind    format   tag
//   others   length                       kind    format   tag
#pragma once

#include "runtime/abi/value.h"

#include <string_view>

namespace ingot::abi {

enum class Format : uint8_t {
  Values,     ///< `length` values.
  Bytes,      ///< `length` bytes that the collector ignores.
  CodePoints, ///< `length` 32-bit units that the collector ignores.
  Floats,     ///< `length` doubles, in place of values: see objects/raw_floats.h.
  Words,      ///< `length` unsigned integers, in a vector that the compiler knows holds no other.
  Shaped,     ///< `slots` words, which are values unless their bit in the raw mask is set.
  Ephemerons, ///< `length` values, which are so many thirds of an `Ephemeron`.
  Frames,     ///< `length` words of a saved stack, which are scanned conservatively.
  Forwarded,  ///< Only during a collection: `length` is the object's new address.
};

/// Tells objects of one kind apart: the function of a closure, the type of a record, the members of
/// an instance. The compiler numbers the first shapes, and the runtime adds more.
using ShapeId = uint32_t;

struct Header {
  static constexpr unsigned kKindShift = 8;
  static constexpr unsigned kLengthShift = 16;
  static constexpr unsigned kSlotsShift = 32;
  static constexpr unsigned kShapeShift = 44;
  static constexpr uint32_t kMaxSlots = (1U << (kShapeShift - kSlotsShift)) - 1;
  static constexpr ShapeId kMaxShape = (1U << (64 - kShapeShift)) - 1;

  uint64_t bits;

  static constexpr Header sized(Kind kind, Format format, uint64_t length) {
    return {length << kLengthShift | static_cast<uint64_t>(kind) << kKindShift |
            static_cast<uint64_t>(format) << kTagBits | static_cast<uint64_t>(Tag::Header)};
  }
  static constexpr Header shaped(Kind kind, ShapeId shape, uint32_t slots, uint16_t rawMask = 0) {
    return {sized(kind, Format::Shaped, rawMask).bits | uint64_t{slots} << kSlotsShift |
            uint64_t{shape} << kShapeShift};
  }

  constexpr Kind kind() const { return static_cast<Kind>(bits >> kKindShift); }
  constexpr Format format() const { return static_cast<Format>((bits & 0xff) >> kTagBits); }
  constexpr uint64_t length() const { return bits >> kLengthShift; }
  constexpr uint16_t rawMask() const { return static_cast<uint16_t>(bits >> kLengthShift); }
  constexpr uint32_t slots() const { return (bits >> kSlotsShift) & kMaxSlots; }
  constexpr ShapeId shape() const { return static_cast<ShapeId>(bits >> kShapeShift); }

  /// In bytes, with the header and the padding.
  constexpr size_t objectSize() const {
    size_t payload = length() * kWordSize;
    if (format() == Format::Shaped)
      payload = slots() * kWordSize;
    else if (format() == Format::Bytes)
      payload = length();
    else if (format() == Format::CodePoints)
      payload = length() * sizeof(char32_t);
    return kWordSize + ((payload + kWordSize - 1) & ~(kWordSize - 1));
  }

  constexpr bool operator==(const Header&) const = default;
};
static_assert(kMaxFields < Header::kMaxSlots && kMaxRawSlots <= 16);

/// A header, followed by any number of items.
template <typename Item, Tag ObjectTag = Tag::Object>
struct Array {
  static constexpr Tag kTag = ObjectTag;
  Header header;

  size_t length() const { return header.length(); }
  Item* items() { return reinterpret_cast<Item*>(this + 1); }
  const Item* items() const { return reinterpret_cast<const Item*>(this + 1); }
};

using Vector = Array<Value, Tag::Vector>; ///< Format::Values, Floats or Words.
using Tuple = Array<Value>;               ///< Format::Values.
using Text = Array<char32_t>;             ///< Format::CodePoints.
using Bytevector = Array<uint8_t>;        ///< Format::Bytes.
/// Format::Bytes: a symbol, or a string in its flat form. Symbols never move.
using Bytes = Array<char>;

struct Pair {
  static constexpr Tag kTag = Tag::Pair;
  Value car;
  Value cdr;
};

/// An entry of a weak table. It keeps its value alive only while something else leads to its key.
/// Otherwise a full collection makes both absent.
struct Ephemeron {
  Value key;
  Value value;
  /// A fixnum, for the table's own use.
  Value spare;
};

struct BoxedFloat {
  static constexpr Tag kTag = Tag::Object;
  static constexpr Header kHeader = Header::sized(Kind::Float, Format::Bytes, sizeof(double));
  Header header;
  double number;
};

/// Format::Bytes: a sign and a magnitude, in limbs from the least significant on. The object may
/// have room for more limbs than it uses.
struct Bignum {
  static constexpr Tag kTag = Tag::Object;
  static constexpr Header headerFor(size_t limbs) {
    return Header::sized(Kind::Bignum, Format::Bytes, (1 + limbs) * kWordSize);
  }
  Header header;
  /// The count of limbs, negated in a negative number. The last limb is not zero.
  int64_t signedSize;

  uint64_t* limbs() { return reinterpret_cast<uint64_t*>(this + 1); }
};

inline constexpr size_t kRegisterArguments = 4;

/// The code of every callable. Arguments after the fourth are in `Thread::arguments`, and unused
/// ones hold anything.
using Code = Value (*)(Value self, size_t count, Value a0, Value a1, Value a2, Value a3);

/// The start of every callable. It is Shaped, and its code is a raw slot.
struct Closure {
  static constexpr Tag kTag = Tag::Callable;
  static constexpr uint16_t kRawMask = 1;
  Header header;
  Code code;
};

struct Class {
  static constexpr Tag kTag = Tag::Callable;
  static constexpr uint32_t kSlots = 7;
  Header header;
  /// `ingot_construct`, or the compiled constructor of a sealed class.
  Code code;
  Value printedForm;
  Value printedInstance;
  /// A tuple of symbols and methods in turn, inherited ones included, with each name once.
  Value methods;
  /// A method, or absent.
  Value initializer;
  /// A fixnum: how many fields an instance should have room for.
  Value fieldHint;
  /// A fixnum: the shape of a new instance, or 0 until the runtime has worked it out.
  Value instanceShape;
};

/// Of any pointer but a pair.
inline Header headerOf(Value object) {
  return *reinterpret_cast<const Header*>(object.address());
}

inline Kind kindOf(Value value) {
  switch (value.tag()) {
  case Tag::Fixnum:
    return Kind::Fixnum;
  case Tag::Float:
    return Kind::Float;
  case Tag::Pair:
    return Kind::Pair;
  case Tag::Immediate:
    return static_cast<Kind>((value.bits & 0xff) >> kTagBits);
  default:
    return headerOf(value).kind();
  }
}

/// Whether a value is of a kind that has the Object tag, or a boxed float.
inline bool isObject(Value value, Kind kind) {
  return value.tag() == Tag::Object && value.as<Bytes>()->header.kind() == kind;
}

/// The bytes of a symbol or a flat string, valid until the next allocation unless the caller still
/// holds a pointer into the object.
inline std::string_view bytesOf(Value value) {
  const Bytes* bytes = value.as<Bytes>();
  return {bytes->items(), bytes->length()};
}

} // namespace ingot::abi
