// What the compiler asks of the evaluator, which is another executable.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace ingot::driver {

struct EvaluatorRequest {
  enum class Job : uint8_t {
    Repl,
    Run,
    /// These write a report of frontend/ir/text/report.h, and run only the program's macros.
    Lower,
    LowerForDebugger,
    CheckLibrary,
  };

  Job job = Job::Repl;
  std::string language;
  std::string architecture;
  /// Descriptors: of the program's text, and of the file for a report.
  int source = -1;
  int report = -1;
  /// Of the program, as messages show it.
  std::string path;
  std::vector<std::string> searchPath;
  /// For `Run`.
  bool refusesWarnings = false;

  /// These go after the executable's name, and before the program's name and arguments.
  std::vector<std::string> words() const {
    std::vector<std::string> all = {std::to_string(static_cast<int>(job)),
                                    language,
                                    architecture,
                                    std::to_string(source),
                                    std::to_string(report),
                                    path,
                                    refusesWarnings ? "1" : "0",
                                    std::to_string(searchPath.size())};
    all.insert(all.end(), searchPath.begin(), searchPath.end());
    return all;
  }

  /// Takes those words from the start of a command line, which must have more.
  static std::optional<EvaluatorRequest> take(std::span<const char* const>& words) {
    constexpr size_t kFixedWords = 8;
    const auto number = [&](size_t index) { return std::strtol(words[index], nullptr, 10); };
    if (words.size() <= kFixedWords || static_cast<size_t>(number(7)) >= words.size() - kFixedWords)
      return std::nullopt;
    const auto folders = words.subspan(kFixedWords, number(7));
    EvaluatorRequest request = {.job = static_cast<Job>(number(0)),
                                .language = words[1],
                                .architecture = words[2],
                                .source = static_cast<int>(number(3)),
                                .report = static_cast<int>(number(4)),
                                .path = words[5],
                                .searchPath = {folders.begin(), folders.end()},
                                .refusesWarnings = number(6) != 0};
    words = words.subspan(kFixedWords + folders.size());
    return request;
  }
};

} // namespace ingot::driver
