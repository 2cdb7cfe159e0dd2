// The table of built-in words. The parser, inference and lowering all read it.
#pragma once

#include "frontend/ir/module.h"

#include <optional>
#include <span>

namespace ingot::yon {

class Operations;

enum class Action : uint8_t {
  Operate,       ///< The row says it all.
  UseWholeStack, ///< As Operate, once every value is on the real stack.
  Define,
  ListVocabulary,
  // The combinators, each named for its word.
  Curry,
  Compose,
  Apply,
  Call,
  Dip,
  Keep,
  Bi,
  If,
  When,
  Unless,
  Times,
  While,
  Each,
  Map,
  Filter,
  Reduce,
};

/// What a word pushes last.
enum class Result : uint8_t {
  None,
  Data, ///< Neither a func nor nil.
  Anything,
  Never, ///< It does not return.
};

/// The deepest is first.
using Inputs = std::span<const ir::ValueId>;

struct Builtin {
  std::string_view name;
  uint32_t inputs = 0;
  Result result = Result::None;
  /// Checks the inputs, and gives the result if there is one.
  ir::ValueId (*emit)(Operations&, Inputs) = nullptr;
  /// The positions of the inputs that it pushes back: `swap` has "10".
  std::string_view keeps = {};
  Action action = Action::Operate;
  /// Whether its code is a function of the program, rather than repeated at each use.
  bool isOutlined = false;
  /// Whether its last input is the key of a variable.
  bool takesVariable = false;
  /// Of a word that is a value other than a func.
  std::optional<Kind> singleton = {};
  std::string_view className = "prelude";
};

std::span<const Builtin> builtins();

} // namespace ingot::yon
