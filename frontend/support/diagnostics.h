// Errors and warnings about the source, as values: the frontend neither prints nor exits.
#pragma once

#include "frontend/support/source.h"

#include <deque>
#include <string>
#include <vector>

namespace ingot {

enum class Severity : uint8_t { Error, Warning, Note, Remark };
std::string_view nameOf(Severity severity);

struct Diagnostic {
  Severity severity = Severity::Error;
  Span span;
  std::string message;
  std::vector<Diagnostic> notes;

  Diagnostic& note(Span where, std::string text);
};

class Diagnostics {
public:
  Diagnostic& error(Span span, std::string message);
  Diagnostic& warning(Span span, std::string message);

  /// For `-Werror`: makes errors of the warnings so far, and says why.
  void refuseWarnings();

  bool hasErrors() const { return errorCount_ > 0; }
  size_t errorCount() const { return errorCount_; }
  const std::deque<Diagnostic>& all() const { return all_; }
  std::deque<Diagnostic>& all() { return all_; }

private:
  std::deque<Diagnostic> all_;
  size_t errorCount_ = 0;
};

enum class Colours : uint8_t { None, Terminal };

/// `FILE:LINE:COL: error: MESSAGE`, the source line and a caret, then the notes likewise.
std::string render(const Diagnostic& diagnostic, const Sources& sources,
                   Colours colours = Colours::None);
/// Each in turn, up to a limit.
std::string render(const Diagnostics& diagnostics, const Sources& sources,
                   Colours colours = Colours::None);
/// `FILE:LINE:COL: `, or nothing for a span with no file.
std::string placeOf(Span span, const Sources& sources);

} // namespace ingot
