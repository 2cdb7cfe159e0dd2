// Turns the IR into LLVM IR, assembly or an object file. No LLVM header is needed to call it.
#pragma once

#include "frontend/ir/module.h"
#include "frontend/support/source.h"

#include <optional>
#include <string>

namespace ingot::backend {

enum class Architecture : uint8_t { X86_64, AArch64 };

enum class Cpu : uint8_t {
  Generic, ///< Any CPU of the architecture.
  Native,  ///< The one that the compiler runs on, which must be of that architecture.
};

enum class OutputKind : uint8_t {
  LlvmIr, ///< As text: before LLVM's passes at level 0, and after them at the others.
  Assembly,
  Object,
};

struct Options {
  Architecture architecture = Architecture::X86_64;
  Cpu cpu = Cpu::Generic;
  /// From 0 to 3.
  unsigned level = 2;
  OutputKind output = OutputKind::Object;
  /// The path of runtime/builtins/inline as one bitcode module for this architecture. It is not
  /// read at level 0.
  std::string runtimeBitcode;
  /// Runs LLVM's verifier on the module before it is optimised.
  bool verify = false;
};

struct Result {
  std::string bytes;
  /// Why there are no bytes. It is never a fault in the source.
  std::optional<std::string> error;
};

/// The module must be as passes::runPipeline leaves it. An object file defines `ingot_program`, is
/// not position-independent, and needs only the runtime's archive.
Result compile(const ir::Module& module, const Sources& sources, const Options& options);

} // namespace ingot::backend
