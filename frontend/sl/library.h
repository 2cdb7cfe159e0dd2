// The builtins of a dialect, and the helpers behind its operators. They are written in NMSL, in
// runtime/lib/sl, where names and declarations have further meanings:
//
//   _name         A helper, which programs cannot see or redefine. It takes exactly its parameters.
//   _slowName,    Helpers that are expected to be rare, and are never inlined.
//   _rejectName
//   $name(...)    A primitive, or one of the few forms of intrinsics.h.
//   fn+           The function is inlined, so that type inference sees each call on its own.
#pragma once

#include "frontend/ir/language.h"
#include "frontend/sl/script.h"

namespace ingot::sl {

class Library {
public:
  Library(Dialect dialect, FrontendContext& context);

  Dialect dialect() const { return dialect_; }

  /// Both give null if the dialect has none of that name.
  const Function* builtin(std::string_view name) const;
  const Function* helper(std::string_view name) const;
  std::vector<std::string_view> builtinNames() const;

  static bool namesHelper(std::string_view name) { return name.starts_with('_'); }
  static bool namesIntrinsic(std::string_view name) { return name.starts_with('$'); }
  static bool namesRareHelper(std::string_view name) {
    return name.starts_with("_slow") || name.starts_with("_reject");
  }

private:
  const Function* find(std::string_view name) const;

  Dialect dialect_;
  std::vector<Script> files_;
};

} // namespace ingot::sl
