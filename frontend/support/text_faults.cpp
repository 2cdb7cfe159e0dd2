#include "frontend/support/text_faults.h"

#include "frontend/support/encoding.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>
#include <unistr.h>

namespace ingot {
namespace {

/// A span's offsets have 32 bits.
constexpr size_t kMaxFileSize = INT32_MAX;

class TextFaultCategory final : public std::error_category {
public:
  const char* name() const noexcept override { return "text"; }

  std::string message(int fault) const override {
    switch (static_cast<TextFault>(fault)) {
    case TextFault::Utf16:
      return kUtf16Advice;
    case TextFault::NulByte:
      return "it is binary or UTF-16, not UTF-8 text: it has a NUL byte";
    case TextFault::TooLarge:
      return "it is larger than 2 GB, the limit for a source file";
    case TextFault::LinesEndInCr:
      return "it ends its lines with CR; save it with LF or CRLF";
    }
    return {};
  }
};

const std::error_category& textFaultCategory() {
  static const TextFaultCategory kCategory;
  return kCategory;
}

} // namespace

std::error_code errorOf(TextFault fault) {
  return {static_cast<int>(fault), textFaultCategory()};
}

bool isTextFault(std::error_code error) {
  return error.category() == textFaultCategory();
}

std::error_code readSourceText(int descriptor, std::string& text) {
  struct stat status = {};
  if (fstat(descriptor, &status) == 0 && static_cast<size_t>(status.st_size) > kMaxFileSize)
    return errorOf(TextFault::TooLarge);

  std::array<char, size_t{1} << 14> buffer;
  while (const ssize_t count = read(descriptor, buffer.data(), buffer.size())) {
    if (count < 0 && (errno == EINTR || errno == EAGAIN)) {
      pollfd readable = {.fd = descriptor, .events = POLLIN};
      poll(&readable, 1, /*timeout=*/-1);
      continue;
    }
    if (count < 0)
      return {errno, std::generic_category()};
    // Only reading can tell the size of a pipe or a device.
    if (text.size() + count > kMaxFileSize)
      return errorOf(TextFault::TooLarge);
    text.append(buffer.data(), count);

    const std::string_view start = std::string_view(text).substr(0, 2);
    if (startsWithUtf16Mark(start))
      return errorOf(TextFault::Utf16);
    if (start.find('\0') != std::string_view::npos)
      return errorOf(TextFault::NulByte);
  }
  return {};
}

std::error_code faultOfText(const SourceFile& file) {
  if (file.text.find('\0') != std::string::npos)
    return errorOf(TextFault::NulByte);
  // To a scanner such a file is one line, which its first comment would swallow.
  if (file.lineStarts.size() == 1 && file.text.find('\r') < file.text.size() - 1)
    return errorOf(TextFault::LinesEndInCr);
  return {};
}

void warnOfOddText(const Sources& sources, Diagnostics& diagnostics) {
  for (const FileId file : sources.ids()) {
    const std::string& text = sources[file].text;
    const auto* bytes = reinterpret_cast<const uint8_t*>(text.data());
    if (const uint8_t* fault = u8_check(bytes, text.size()))
      diagnostics.warning({file, static_cast<uint32_t>(fault - bytes), 1},
                          "this file is not UTF-8; if it is Latin-1, save it as UTF-8");

    const bool isOneLine = text.find('\n') >= text.size() - 1;
    if (isOneLine && std::ranges::count(text, '\r') > 1)
      diagnostics.warning({file, static_cast<uint32_t>(text.find('\r')), 1},
                          "a CR alone does not end a line; save this file with LF or CRLF");
  }
}

} // namespace ingot
