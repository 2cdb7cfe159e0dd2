#include "driver/messages.h"

#include <llvm/Support/JSON.h>

namespace ingot::driver {
namespace {

MessageStyle currentStyle = MessageStyle::Plain;

Colours colours() {
  return currentStyle == MessageStyle::Coloured ? Colours::Terminal : Colours::None;
}

void writeText(llvm::json::OStream& json, llvm::StringRef key, llvm::StringRef text) {
  json.attribute(key, llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text));
}

void writeObject(llvm::json::OStream& json, const Diagnostic& diagnostic, const Sources& sources) {
  json.object([&] {
    if (const Span span = diagnostic.span; span.file) {
      const SourceFile& file = sources[span.file];
      const auto size = static_cast<uint32_t>(file.text.size());
      const LineAndColumn start = sources.position(span);
      const LineAndColumn end =
          sources.position({span.file, std::min(span.offset + span.length, size)});
      writeText(json, "file", file.path);
      json.attribute("line", start.line);
      json.attribute("column", start.column);
      json.attribute("endLine", end.line);
      json.attribute("endColumn", end.column);
    }
    writeText(json, "severity", nameOf(diagnostic.severity));
    writeText(json, "message", diagnostic.message);
    json.attributeArray("notes", [&] {
      for (const Diagnostic& note : diagnostic.notes)
        writeObject(json, note, sources);
    });
  });
}

std::string jsonLine(const Diagnostic& diagnostic, const Sources& sources) {
  std::string line;
  llvm::raw_string_ostream stream(line);
  llvm::json::OStream json(stream);
  writeObject(json, diagnostic, sources);
  return line + '\n';
}

} // namespace

void setMessageStyle(MessageStyle style) {
  currentStyle = style;
}

MessageStyle messageStyle() {
  return currentStyle;
}

std::string formatDiagnostic(const Diagnostic& diagnostic, const Sources& sources) {
  return currentStyle == MessageStyle::Json ? jsonLine(diagnostic, sources)
                                            : render(diagnostic, sources, colours());
}

std::string formatDiagnostics(const Diagnostics& diagnostics, const Sources& sources) {
  if (currentStyle != MessageStyle::Json)
    return render(diagnostics, sources, colours());
  std::string lines;
  for (const Diagnostic& diagnostic : diagnostics.all())
    lines += jsonLine(diagnostic, sources);
  return lines;
}

std::string formatFailure(std::string_view message) {
  const Diagnostic failure = {.message = std::string(message)};
  return (currentStyle == MessageStyle::Json ? "" : "ingot: ") +
         formatDiagnostic(failure, Sources());
}

} // namespace ingot::driver
