// C's types, as `define-ftype` and the forms that call across name them.
#pragma once

#include "frontend/ir/foreign.h"
#include "frontend/scheme/syntax.h"

#include <set>

namespace ingot::scheme {

class Expander;
struct Ftype;

/// What stands in Scheme for a value of C.
enum class Meaning : uint8_t { Nothing, Integer, Real, Truth, Character, String, Bytevector };

/// A type that needs no definition.
struct BaseType {
  /// With spaces between them.
  std::string_view spellings;
  std::string_view inC;
  Meaning meaning;
  ir::CType machine;

  std::vector<std::string_view> names() const;
  /// The others are only for parameters and results.
  bool canBeInMemory() const;
};

std::span<const BaseType> baseTypes();
/// Null if there is none.
const BaseType* findBaseType(std::string_view name);

/// A parameter or a result.
struct Passed {
  const Ftype* type = nullptr;
  /// Whether it is `(& type)`: C gets the object, and Scheme has a pointer to it.
  bool isByValue = false;
  Span span = {};
};

struct Prototype {
  std::vector<Passed> parameters;
  Passed result;
};

/// Each belongs to a region, which keeps those of the types that it refers to.
struct Ftype {
  enum class Sort : uint8_t {
    Incomplete, ///< Its definition has not been reached, so only a pointer can refer to it.
    Base,
    Pointer,
    Aggregate, ///< A struct or a union.
    Array,
    Function,
  };
  struct Field {
    std::string name;
    size_t offset;
    const Ftype* type;
  };
  /// A number or a pointer within an object.
  struct Scalar {
    size_t offset;
    size_t size;
    bool isFloat;

    auto operator<=>(const Scalar&) const = default;
  };

  /// No larger object is ever passed in registers.
  static constexpr size_t kLargestInRegisters = 32;

  Sort sort = Sort::Incomplete;
  /// For messages.
  std::string name;
  /// What a pointer to it carries at run time. It comes from the name and the layout, so that it is
  /// the same when `eval` expands the definition again.
  std::string identity;
  size_t size = 0;
  size_t alignment = 1;
  /// Empty for one that is too large for registers.
  std::set<Scalar> scalars;

  const BaseType* base = nullptr;
  /// Of a pointer or an array.
  const Ftype* target = nullptr;
  /// Of an array. With 0, it has no bounds.
  size_t length = 0;
  /// A union's all have the offset 0.
  std::vector<Field> fields;
  bool isUnion = false;
  Prototype prototype;

  bool means(Meaning meaning) const { return base != nullptr && base->meaning == meaning; }
  bool isScalar() const { return sort == Sort::Base || sort == Sort::Pointer; }
  /// Of a scalar.
  ir::CType machine() const;
  /// What a pointer to it points to as well: a struct's first field or an array's item. Else null.
  const Ftype* firstPart() const;
};

// These throw a SyntaxError.

const Ftype& ftypeOf(Expander& expander, const BaseType& base, std::string_view name);
/// A type that can be in memory, or a function's.
const Ftype& ftypeNamed(Expander& expander, const Syntax* name);
/// Checks Chez Scheme's words for calling conventions, all of which mean the same here.
void checkConventions(SyntaxSpan words);
Prototype parsePrototype(Expander& expander, const Syntax* parameters, const Syntax* result);

} // namespace ingot::scheme
