// Bounds on the expander's time, memory and stack, so that a runaway macro is a located error.
#pragma once

#include "frontend/scheme/syntax.h"

namespace ingot::scheme {

class Limits {
public:
  // A unit of work is about that of making one pair.
  static constexpr int64_t kMacroUseCost = 8;
  static constexpr int64_t kExpressionCost = 4;
  static constexpr int64_t kFileCost = 500;

  /// Starts the allowance afresh.
  void reset() { work_ = baseWork_; }
  /// Makes room for more source, so that size alone never exhausts the allowance.
  void allowFor(size_t sourceBytes) { work_ += kWorkPerByte * static_cast<int64_t>(sourceBytes); }

  void spend(size_t work, Span span) {
    work_ -= static_cast<int64_t>(work);
    if (work_ < 0)
      exceed(span, "the expansion of this form is endless or too large");
  }

  /// Counts one level of recursion while it lives.
  class Nesting {
  public:
    Nesting(Limits& limits, Span span) : limits_(limits) {
      if (limits.depth_ >= kMaxDepth)
        exceed(span, "forms are nested more than " + std::to_string(kMaxDepth) + " deep");
      ++limits.depth_;
    }
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { --limits_.depth_; }

  private:
    Limits& limits_;
  };

  [[noreturn]] static void exceed(Span span, std::string message) {
    throw SyntaxError{{.span = span, .message = std::move(message)}, true};
  }

private:
  static int64_t findBaseWork();

  static constexpr int64_t kWorkPerByte = 16;
  static constexpr uint32_t kMaxDepth = 10'000;

  int64_t baseWork_ = findBaseWork();
  int64_t work_ = baseWork_;
  uint32_t depth_ = 0;
};

} // namespace ingot::scheme
