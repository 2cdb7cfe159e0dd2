// Turns the IR into LLVM IR, assembly or an object file. No LLVM header is needed to call it.
#pragma once

#include "frontend/ir/module.h"
#include "frontend/support/source.h"

#include <functional>
#include <optional>
#include <string>
#include <vector>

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
  /// The path of the runtime's inline code as one bitcode module for this architecture. It is not
  /// read at level 0.
  std::string runtimeBitcode;
  /// The symbol of the `Language` that serves the program's `eval`.
  std::string frontendSymbol;
  /// The C functions that the program defines: see the DefineInC primitive.
  std::vector<std::string> exports;
  /// Unless it is empty, the program is a library, and this starts the names of its own functions.
  std::string libraryPrefix;
  /// Runs LLVM's verifier on the module before it is optimised.
  bool verify = false;
  /// Lines and functions; variables too, if the module is for a debugger.
  bool writesDwarf = false;
  /// Python for gdb, which goes into a module that is for a debugger.
  std::string debuggerScript;
  /// The most threads to work on. The result does not depend on it.
  unsigned jobs = 1;
  /// Unless it is 0, the module is cut into parts of about so many instructions, however small.
  unsigned partSize = 0;
  /// A cache of parts, which any thread may call. The object code of a part depends on nothing but
  /// its content, the compiler, the architecture, the CPU and the level.
  std::function<std::optional<std::string>(std::string_view content)> findPart =
      [](std::string_view) { return std::nullopt; };
  std::function<void(std::string_view content, std::string_view object)> keepPart =
      [](std::string_view, std::string_view) {};
  /// Called with the name of each step, by the thread that has just finished it.
  std::function<void(std::string_view step)> afterStep = [](std::string_view) {};
};

struct Result {
  /// Text is in one piece. A large program is several object files.
  std::vector<std::string> pieces;
  /// Why there are no pieces. It is never a fault in the source.
  std::optional<std::string> error;
};

/// The name and the features of the CPU that `Cpu::Native` stands for.
std::string describeHostCpu();

/// The module must be as passes::runPipeline leaves it. The object files define `ingot_program`,
/// are not position-independent, and need only the runtime's archive.
Result compile(const ir::Module& module, const Sources& sources, const Options& options);

} // namespace ingot::backend
