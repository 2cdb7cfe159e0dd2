// The evaluator, as a frontend uses it from its own stack: see frontend_stack.h.
#pragma once

#include "frontend/ir/evaluator.h"

namespace ingot::eval {

class MacroEvaluator final : public Evaluator {
public:
  Kept load(ir::Module& piece, const Sources& sources) override;
  Kept keep(const Message& message) override;
  Kept keepGlobal(std::string_view name) override;
  Outcome call(const Kept& function, std::span<const Message> arguments,
               Settings settings) override;

  /// Safe in a signal handler.
  static bool isCalling();
};

} // namespace ingot::eval
