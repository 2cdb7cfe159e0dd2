// What the driver is asked to do.
#pragma once

#include "driver/messages.h"
#include "driver/target.h"
#include "frontend/ir/language.h"

#include <optional>
#include <string>
#include <vector>

namespace ingot::driver {

enum class Command : uint8_t { Build, Run, Check, Repl, Config };

enum class Emit : uint8_t { Executable, Library, Object, Assembly, LlvmIr, TypedIr };

/// As an input it means stdin, and as an output stdout.
inline constexpr std::string_view kStandardStream = "-";

struct Options {
  Command command = Command::Build;

  MessageStyle messageStyle = MessageStyle::Plain;
  bool refusesWarnings = false;

  std::string input;
  /// Null if the input's extension is to decide.
  const Language* language = nullptr;
  std::vector<std::string> searchPath;

  const Target* target = &hostTarget();
  backend::Cpu cpu = backend::Cpu::Generic;
  unsigned level = 2;
  bool writesDwarf = false;
  unsigned jobs = 0;
  /// 0 lets the back end choose.
  unsigned partSize = 0;
  /// In bytes.
  uint64_t cacheSize = uint64_t{256} << 20;

  std::vector<std::string> printedPasses;
  std::vector<std::string> skippedPasses;
  /// Those of `--passes`, if it is given.
  std::optional<std::vector<std::string>> chosenPasses;
  bool verify = false;
  bool remarks = false;
  bool timesPasses = false;

  /// The C code to link: `.o` and `.a` files, and the values of `-l` and `-L`.
  std::vector<std::string> objects;
  std::vector<std::string> linkedLibraries;
  std::vector<std::string> linkFolders;
  /// Whether an executable uses the system's shared libraries.
  bool isDynamic = false;

  /// For `build`.
  Emit emit = Emit::Executable;
  std::string output;
  std::string depfile;

  /// For `run`.
  bool evaluates = false;
  std::vector<std::string> programArguments;
  /// All that the command line has but its operands.
  std::vector<std::string> optionWords;

  /// Whether the user wants to watch the passes, which must then run.
  bool showsWork() const {
    return !printedPasses.empty() || timesPasses || remarks || chosenPasses;
  }
};

} // namespace ingot::driver
