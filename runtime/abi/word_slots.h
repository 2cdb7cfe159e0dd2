#pragma once

#include <cstdint>

/// For each of the compiler's shapes, the raw slots that hold unsigned integers, as in a header's
/// raw mask. The other raw slots of a record hold doubles. A program with none does not define it.
extern "C" [[gnu::weak]] const uint16_t ingot_shape_word_slots[];
