// Takes a module from a frontend to the form that codegen/llvm needs.
#pragma once

#include "frontend/ir/module.h"

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ingot::passes {

struct PipelineOptions {
  /// Whether to run more than the passes that every program needs.
  bool optimize = true;
  /// Runs the verifier on the input and after every pass.
  bool verify = false;
  /// Optional passes to leave out.
  std::vector<std::string> skipped;
  /// Called after each pass with its name, and first with `lower`.
  std::function<void(std::string_view pass, const ir::Module&)> afterPass;
};

/// Leaves a module in which every block is reachable and in reverse postorder, no function uses a
/// value of another, tail calls are grouped, and representations are explicit.
///
/// Returns a description of the compiler's own fault if verification fails.
std::optional<std::string> runPipeline(ir::Module& module, const PipelineOptions& options);

/// Each name once, in the order of first use.
std::vector<std::string_view> passNames();
bool isOptionalPass(std::string_view name);

} // namespace ingot::passes
