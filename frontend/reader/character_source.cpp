#include "frontend/reader/character_source.h"

#include <unistr.h>

namespace ingot::reader {

char32_t TextSource::peekSlowly() {
  if (offset_ == window_.size())
    return kEnd;
  ucs4_t codePoint = 0;
  const auto* bytes = reinterpret_cast<const uint8_t*>(window_.data());
  int width = u8_mbtoucr(&codePoint, bytes + offset_, window_.size() - offset_);
  width_ = width < 0 ? 1 : width;
  return width < 0 ? kMalformed : codePoint;
}

} // namespace ingot::reader
