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
  /// 0 runs only the passes that every program needs, 1 adds those that copy little code, and any
  /// more runs all.
  unsigned level = 2;
  /// Runs the verifier on the input and after every pass.
  bool verify = false;
  /// Optional passes to leave out.
  std::vector<std::string> skipped;
  /// If given, these run in place of the usual ones. `unfitPass` must have no objection.
  std::optional<std::vector<std::string>> chosen;
  /// Whether those that the back end needs follow the chosen ones.
  bool finishes = true;
  /// Called after each pass with its name, and first with `lower`.
  std::function<void(std::string_view pass, const ir::Module&)> afterPass;
};

/// Leaves a module in which every block is reachable and in reverse postorder, no function uses a
/// value of another, tail calls are grouped, and representations are explicit.
/// A module that is past some stage goes on from there.
///
/// Returns a description of the compiler's own fault if verification fails.
std::optional<std::string> runPipeline(ir::Module& module, const PipelineOptions& options);

/// Says why one of these passes cannot run in its turn, on a module that starts at this stage.
std::optional<std::string> unfitPass(ir::Stage stage, std::span<const std::string> names);

/// Each name once, in the order of first use.
std::vector<std::string_view> passNames();
bool isOptionalPass(std::string_view name);

} // namespace ingot::passes
