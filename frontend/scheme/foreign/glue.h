// Writes the code between Scheme's values and C's: a straight run of steps, and then a result.
//
// A value that is *raw* is as the IR passes it to C: an integer, a float, or a bytevector or false.
#pragma once

#include "frontend/scheme/expand/expander.h"
#include "frontend/scheme/foreign/ftypes.h"

namespace ingot::scheme {

class Glue {
public:
  /// Each message starts with `who`.
  Glue(Expander& expander, std::string who, Span span)
      : expander_(expander), who_(std::move(who)), span_(span) {}

  // Steps.

  Variable* bind(Expression* value);
  void perform(Expression* effect);
  /// Fails unless the test passes.
  void require(Expression* test, const std::string& problem, Variable* irritant);
  /// Takes the steps so far.
  Expression* finish(Expression* result);

  // Expressions.

  Expression* add(Expression::Node node) const;
  Expression* use(Variable* variable) const { return expander_.reference(variable, span_); }
  Expression* call(ir::Primitive primitive, Expressions arguments) const;
  /// Calls a procedure of (ingot ffi support).
  Expression* help(std::string_view name, Expressions arguments) const;
  Expression* choose(Expression* test, Expression* whenTrue, Expression* whenFalse) const;
  Expression* failure(const std::string& problem, Variable* irritant) const;
  Expression* checked(Variable* value, KindSet kinds, const std::string& problem) const;
  Expression* number(size_t value) const;
  Expression* truth(bool value) const { return add(Singleton{value ? Kind::True : Kind::False}); }
  Expression* string(std::string text) const;
  Expression* symbol(std::string_view name) const;

  // Conversions.

  enum class Range : uint8_t {
    OfType,
    /// An integer may be signed or unsigned, as Chez Scheme has it for memory.
    OfSize,
  };

  /// Checks a value for a scalar type, and gives it raw.
  Variable* toC(const Ftype& type, Variable* value, Range range = Range::OfType);
  Expression* fromC(const Ftype& type, Expression* raw) const;
  /// Checks an exact integer, and gives it as an address.
  Variable* toAddress(Variable* value);

  /// An ftype pointer.
  Expression* pointer(const Ftype& target, Expression* address) const;
  Expression* isPointer(const Ftype& target, Expression* value) const;
  /// Checks an ftype pointer, and gives its address.
  Variable* addressIn(const Ftype& target, Variable* value);
  void requireNonNull(Variable* address);

  // Memory, with raw values of scalar types.

  Expression* offset(Variable* address, size_t bytes) const;
  Expression* load(const Ftype& type, Expression* address) const;
  void store(const Ftype& type, Expression* address, Expression* raw);
  /// In a `CFrame`, an integer fills its word.
  void storeInFrame(const Ftype& type, Expression* address, Expression* raw);
  void storeWord(Expression* address, Expression* word);
  void copy(Expression* to, Expression* from, size_t size);

private:
  void requireFit(const Ftype& type, Variable* integer, Variable* irritant, Range range);

  Expander& expander_;
  std::string who_;
  Span span_;
  std::vector<Let::Step> steps_;
};

} // namespace ingot::scheme
