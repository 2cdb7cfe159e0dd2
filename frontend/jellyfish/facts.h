// What a program can do with each name.
//
// Lowering assumes the best of whatever has not been noted here, and notes what it meets. It is
// repeated until it notes nothing new, and that last result is right.
//
// This holds with `eval` too, because nothing makes a symbol at run time: a form that is built then
// can mention only the names that the program quotes.
#pragma once

#include "frontend/jellyfish/builtins.h"
#include "frontend/reader/datum.h"

#include <map>

namespace ingot::jellyfish {

/// A form that makes a function: a `lambda`, or a `define` with a signature.
struct FunctionForm {
  reader::DatumId form;
  /// The symbol that a `define` starts its signature with.
  reader::DatumId name;
  std::span<const reader::DatumId> parameters;
  /// Only the first runs.
  std::span<const reader::DatumId> body;

  /// One form can be either, if its head is not known.
  auto key() const { return std::pair(form, name); }
};

struct NameFacts {
  /// By a `define` or as a parameter. A builtin that is not can be a direct operation.
  bool isBound = false;
  /// Whether some `define` in the text binds it.
  bool isDefined = false;
  /// Set if one `define` of a function is the only binding.
  std::optional<FunctionForm> soleFunction;
  /// Whether it is read other than to be called.
  bool isValue = false;
  bool isQuoted = false;
  /// Whether code outside a function's body can `define` it in that function's frame.
  bool isVolatile = false;
};

class Facts {
public:
  using Names = std::map<std::string, NameFacts, std::less<>>;

  const NameFacts& operator[](std::string_view name) const;
  const NameFacts& operator[](Builtin builtin) const { return (*this)[nameOf(builtin)]; }
  /// In the order of their bytes.
  const Names& names() const { return names_; }

  /// Whether a form that is not known at compile time can be evaluated.
  bool evaluates() const { return evaluates_; }
  /// Whether such a form can bind names.
  bool evaluatesBindings() const;
  /// Whether `symbols` can run.
  bool listsBindings() const { return listsBindings_; }

  void noteBinding(std::string_view name, const std::optional<FunctionForm>& function = {});
  void noteDefinition(std::string_view name, const std::optional<FunctionForm>& function);
  void noteValue(std::string_view name) { raise(entry(name).isValue); }
  void noteQuoted(std::string_view name) { raise(entry(name).isQuoted); }
  void noteVolatile(std::string_view name) { raise(entry(name).isVolatile); }
  void noteEvaluation() { raise(evaluates_); }
  void noteListing() { raise(listsBindings_); }

  /// Adds what evaluated forms can do, and gives whether nothing is new since the last call.
  bool settle();

private:
  NameFacts& entry(std::string_view name) { return names_[std::string(name)]; }
  void raise(bool& flag);

  Names names_;
  bool evaluates_ = false;
  bool listsBindings_ = false;
  bool hasChanged_ = false;
};

} // namespace ingot::jellyfish
