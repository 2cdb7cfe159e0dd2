// From text to terms, binding each identifier on the way.
#pragma once

#include "frontend/support/diagnostics.h"
#include "frontend/yon/vocabulary.h"

#include <optional>

namespace ingot::yon {

/// Binds the program's words in the vocabulary, unless there is an error. Only what is typed at a
/// prompt may define an earlier input's word again.
std::optional<Program> parse(FileId file, const Sources& sources, Source source,
                             Vocabulary& vocabulary, Diagnostics& diagnostics);

} // namespace ingot::yon
