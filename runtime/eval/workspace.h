// The frontend of a running program, and its one session: see frontend/ir/session.h.
#pragma once

#include "frontend/ir/session.h"
#include "runtime/abi/value.h"
#include "runtime/eval/macro_evaluator.h"
#include "runtime/os/lock.h"

#include <optional>

/// Defined by the compiled program.
extern "C" const ingot::Language& ingot_program_language;

namespace ingot::eval {

class Workspace {
public:
  /// One thread at a time uses the workspace, and the loader. The code that they make runs on all.
  class Turn {
  public:
    Turn();

  private:
    runtime::Held held_;
  };

  /// It is made when first asked for.
  static Workspace& get();

  Session& session();
  /// Gives a function that runs the piece, unless the piece has errors. `diagnostics` then holds
  /// those of this piece alone.
  std::optional<abi::Value> prepare(const Piece& piece, abi::Value liveValues = abi::kAbsent);
  /// Gives a function that runs the session's `lowerRecovery`.
  abi::Value prepareRecovery();
  abi::Value loadPiece(ir::Module& module, const Sources& itsSources,
                       abi::Value liveValues = abi::kAbsent) const;
  /// Forgets the session, and all that has been linked by name.
  void startAfresh();

  Sources sources;
  Diagnostics diagnostics;
  MacroEvaluator evaluator;
  FrontendContext context;
  /// If set, it may change each piece.
  void (*beforeLoading)(ir::Module& piece) = nullptr;
  /// Of the last piece that had no errors.
  ir::Messages messages;

private:
  Workspace();

  std::unique_ptr<Session> session_;
};

} // namespace ingot::eval
