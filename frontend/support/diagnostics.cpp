#include "frontend/support/diagnostics.h"

#include <algorithm>
#include <uniwidth.h>

namespace ingot {
namespace {

/// How many bytes of a long line are shown before the caret, and how many from it on.
constexpr size_t kContext = 100;
constexpr std::string_view kEllipsis = "...";

// The parameters of a terminal's "select graphic rendition" sequence.
constexpr std::string_view kBold = "1";
constexpr std::string_view kGreen = "1;32";

std::string_view colourOf(Severity severity) {
  switch (severity) {
  case Severity::Error:
    return "1;31";
  case Severity::Warning:
    return "1;35";
  case Severity::Note:
  case Severity::Remark:
    return "1;36";
  }
  return {};
}

std::string paint(const std::string& text, std::string_view colour, Colours colours) {
  if (colours == Colours::None || text.empty())
    return text;
  return "\x1b[" + std::string(colour) + 'm' + text + "\x1b[0m";
}

/// With a space for each byte that would move a terminal's cursor, except tabs.
std::string printable(std::string_view text) {
  std::string result(text);
  auto isControl = [](unsigned char byte) { return (byte < ' ' && byte != '\t') || byte == 0x7f; };
  std::ranges::replace_if(result, isControl, ' ');
  return result;
}

/// As many `fill` characters as the text takes columns, with its tabs kept.
std::string underline(std::string_view text, char fill) {
  std::string result;
  while (true) {
    std::string_view piece = text.substr(0, text.find('\t'));
    const auto* bytes = reinterpret_cast<const uint8_t*>(piece.data());
    result.append(u8_width(bytes, piece.size(), "UTF-8"), fill);
    if (piece.size() == text.size())
      return result;
    result += '\t';
    text.remove_prefix(piece.size() + 1);
  }
}

size_t nextBoundary(std::string_view line, size_t offset) {
  while (offset < line.size() && isContinuationByte(line[offset]))
    ++offset;
  return std::min(offset, line.size());
}

/// The source line, and below it a caret and tildes that mark the span.
std::string excerpt(Span span, const Sources& sources, Colours colours) {
  std::string_view line = sources.lineOf(span);
  size_t lineStart = line.data() - sources[span.file].text.data();
  size_t caret = std::min(span.offset - lineStart, line.size());
  size_t first = caret > kContext ? std::min(nextBoundary(line, caret - kContext), caret) : 0;
  size_t last = nextBoundary(line, caret + kContext);

  std::string before(first > 0 ? kEllipsis : "");
  before += printable(line.substr(first, caret - first));
  std::string after = printable(line.substr(caret, last - caret));

  std::string marks = underline(std::string_view(after).substr(0, span.length), '~');
  marks.replace(0, 1, "^");
  if (last < line.size())
    after += kEllipsis;
  return before + after + '\n' + underline(before, ' ') + paint(marks, kGreen, colours) + '\n';
}

} // namespace

std::string_view nameOf(Severity severity) {
  switch (severity) {
  case Severity::Error:
    return "error";
  case Severity::Warning:
    return "warning";
  case Severity::Note:
    return "note";
  case Severity::Remark:
    return "remark";
  }
  return {};
}

Diagnostic& Diagnostic::note(Span where, std::string text) {
  notes.push_back({Severity::Note, where, std::move(text), {}});
  return *this;
}

Diagnostic& Diagnostics::error(Span span, std::string message) {
  ++errorCount_;
  return all_.emplace_back(Severity::Error, span, std::move(message));
}

void Diagnostics::refuseWarnings() {
  for (Diagnostic& diagnostic : all_) {
    if (diagnostic.severity != Severity::Warning)
      continue;
    diagnostic.severity = Severity::Error;
    diagnostic.message += " [-Werror]";
    ++errorCount_;
  }
}

Diagnostic& Diagnostics::warning(Span span, std::string message) {
  return all_.emplace_back(Severity::Warning, span, std::move(message));
}

std::string placeOf(Span span, const Sources& sources) {
  if (!span.file)
    return "";
  auto [line, column] = sources.position(span);
  return sources[span.file].path + ':' + std::to_string(line) + ':' + std::to_string(column) + ": ";
}

std::string render(const Diagnostic& diagnostic, const Sources& sources, Colours colours) {
  Span span = diagnostic.span;
  std::string text = paint(placeOf(span, sources), kBold, colours);
  text +=
      paint(std::string(nameOf(diagnostic.severity)) + ':', colourOf(diagnostic.severity), colours);
  text += ' ' + paint(diagnostic.message, kBold, colours) + '\n';
  if (span.file)
    text += excerpt(span, sources, colours);
  for (const Diagnostic& note : diagnostic.notes)
    text += render(note, sources, colours);
  return text;
}

std::string render(const Diagnostics& diagnostics, const Sources& sources, Colours colours) {
  // Later errors are seldom more than consequences of these.
  constexpr size_t kMaxErrorsShown = 100;
  std::string text;
  size_t errors = 0;
  for (const Diagnostic& diagnostic : diagnostics.all()) {
    if (diagnostic.severity == Severity::Error && ++errors > kMaxErrorsShown)
      return text + "ingot: error: stopping after " + std::to_string(kMaxErrorsShown) + " errors\n";
    text += render(diagnostic, sources, colours);
  }
  return text;
}

} // namespace ingot
