// `embed-file` and `embed-text`, which make a literal of a file.
#include "frontend/scheme/expand/expander.h"
#include "frontend/support/encoding.h"

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <unistr.h>

namespace ingot::scheme {
namespace {

/// In IR text a byte may take four, and that is a source file too.
constexpr size_t kMostEmbeddedMegabytes = 400;

[[noreturn]] void refuseToEmbed(const Syntax* name, const std::string& reason) {
  reject(name->span, "cannot embed " + inQuotes(name->atom()->text) + ": " + reason);
}

/// Drops a byte-order mark, as reading text does.
std::string checkedText(const Syntax* name, std::string bytes) {
  if (startsWithUtf16Mark(bytes))
    refuseToEmbed(name, kUtf16Advice);
  if (bytes.starts_with(kUtf8Mark))
    bytes.erase(0, kUtf8Mark.size());
  const auto* start = reinterpret_cast<const uint8_t*>(bytes.data());
  if (const uint8_t* fault = u8_check(start, bytes.size()))
    refuseToEmbed(name, "its line " + std::to_string(1 + std::count(start, fault, '\n')) +
                            " is not UTF-8; embed-file takes any bytes");
  return bytes;
}

Expression* embedAs(reader::DatumKind kind, Expander& expander, const Use& use) {
  const Syntax* name = use[0];
  if (name->atom(reader::DatumKind::String) == nullptr)
    reject(name->span, "expected the name of a file, as a string");
  std::optional<std::string> bytes = expander.files.readEmbedded(name);
  if (!bytes)
    return expander.core.add(
        use.span,
        Failure{"evaluated code cannot embed a file that the program's source names", {}});
  if (kind == reader::DatumKind::String)
    bytes = checkedText(name, std::move(*bytes));
  const Syntax* literal =
      expander.syntax.atom({.kind = kind, .span = use.span, .text = std::move(*bytes)});
  return expander.core.add(use.span, Quotation{literal});
}

} // namespace

std::optional<std::string> SourceFiles::readEmbedded(const Syntax* name) {
  Sources& sources = context_.sources;
  if (name->span.file && carriedText(sources[name->span.file].path))
    return std::nullopt;
  const std::string place = placesFor(name, false).front();
  if (place.find('\0') != std::string::npos)
    refuseToEmbed(name, "its name holds a NUL");

  std::error_code error;
  const size_t size = std::filesystem::file_size(place, error);
  if (error)
    refuseToEmbed(name,
                  error == std::errc::not_supported ? "it is not a regular file" : error.message());
  // A session frees its literals.
  embeddedSize_ = size + (context_.hasGlobal ? 0 : embeddedSize_);
  if (embeddedSize_ > kMostEmbeddedMegabytes << 20) {
    embeddedSize_ -= size;
    refuseToEmbed(name,
                  "a program can embed " + std::to_string(kMostEmbeddedMegabytes) + " MB in all");
  }

  std::string bytes(size, '\0');
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(place.c_str(), "rbe"),
                                                             std::fclose);
  if (!file)
    refuseToEmbed(name, std::generic_category().message(errno));
  if (std::fread(bytes.data(), 1, size, file.get()) != size || std::fgetc(file.get()) != EOF)
    refuseToEmbed(name, "it does not hold as many bytes as its size says");
  sources.lookups().push_back({.path = place, .isFound = true, .isData = true});
  return bytes;
}

Expression* expandEmbedFile(Expander& expander, const Use& use) {
  return embedAs(reader::DatumKind::Bytevector, expander, use);
}

Expression* expandEmbedText(Expander& expander, const Use& use) {
  return embedAs(reader::DatumKind::String, expander, use);
}

} // namespace ingot::scheme
