#include "frontend/reader/character_source.h"

#include <unistr.h>

namespace ingot::reader {

void TextSource::advance() {
  offset_ += width_;
  decode();
}

void TextSource::decode() {
  if (offset_ == text_.size()) {
    next_ = kEnd;
    width_ = 0;
    return;
  }
  ucs4_t codePoint = 0;
  const auto* bytes = reinterpret_cast<const uint8_t*>(text_.data());
  int width = u8_mbtoucr(&codePoint, bytes + offset_, text_.size() - offset_);
  next_ = width < 0 ? kMalformed : codePoint;
  width_ = width < 0 ? 1 : width;
}

} // namespace ingot::reader
