// The builtins and specials, as direct operations and as values.
#pragma once

#include "frontend/lisp/code.h"

#include <array>
#include <optional>

namespace ingot::jellyfish {

class Code;

enum class Builtin : uint8_t {
#define BUILTIN(id, name, least, usage) id,
#include "frontend/jellyfish/builtins.def"
};

inline constexpr std::array kAllBuiltins = {
#define BUILTIN(id, name, least, usage) Builtin::id,
#include "frontend/jellyfish/builtins.def"
};

constexpr bool isOperator(Builtin builtin) {
  return builtin <= Builtin::Eval;
}

std::string_view nameOf(Builtin builtin);
std::optional<Builtin> findBuiltin(std::string_view name);

/// Fails, and gives false, if `count` operands are too few.
bool requireOperands(Code& code, Builtin builtin, size_t count);
/// Of any but an operator.
ir::ValueId applyBuiltin(Code& code, Builtin builtin, const lisp::Values& arguments);

/// Where a builtin's original value is kept, whatever becomes of its name.
std::string globalNameOf(Builtin builtin);
ir::ValueId originalValueOf(Code& code, Builtin builtin);
/// Makes that value, and the function behind it.
void defineOriginalValue(Code& code, Builtin builtin);

} // namespace ingot::jellyfish
