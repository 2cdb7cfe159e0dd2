#pragma once

#include "frontend/jellyfish/translation.h"

namespace ingot::jellyfish {

/// Completes a module with its messages, and with a first initializer that sets up the library, if
/// the module owns it, and the given variables.
void addPrelude(Translation& translation, std::span<const std::string_view> newVariables);

} // namespace ingot::jellyfish
