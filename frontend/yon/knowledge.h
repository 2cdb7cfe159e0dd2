// What inference knows of the values on the stack: just enough to say what running one does.
#pragma once

#include "frontend/yon/syntax.h"

namespace ingot::yon {

struct Known {
  enum class Form : uint8_t {
    Anything,
    Data,      ///< Neither a func nor nil, so running it pushes it.
    Input,     ///< What was `depth` values below the top when the routine was called.
    Quotation, ///< The func of `body`.
    Curried,   ///< From `curry`, of the two parts.
    Composed,  ///< From `compose`, of the two parts.
  };

  Form form = Form::Anything;
  uint32_t depth = 0;
  const Body* body = nullptr;
  std::vector<Known> parts;

  /// A curried or composed func, or anything if that would be too large.
  static Known combine(Form form, Known first, Known second);

  bool operator==(const Known&) const = default;
  bool isFunc() const { return form >= Form::Quotation; }
};

/// What is true of both.
Known meet(const Known& first, const Known& second);

/// The topmost values. Those below them can be anything.
class KnownStack {
public:
  /// As a routine finds it.
  static KnownStack ofInputs();

  bool operator==(const KnownStack&) const = default;

  void push(Known value);
  Known pop();
  Known at(size_t depth) const;
  /// Forgets all but so many.
  void keepTop(size_t count);
  /// Whether a func is known near the top.
  bool offersFunc() const;

  /// A value that a routine leaves, in the terms of a caller that has this stack.
  Known substitute(const Known& result) const;
  size_t size() const { return values_.size(); }

  friend KnownStack meet(const KnownStack& first, const KnownStack& second);

private:
  /// The first is never Anything, so that equal knowledge compares equal.
  std::vector<Known> values_;
};

} // namespace ingot::yon
