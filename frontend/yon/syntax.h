// A parsed program, with every identifier bound. It does not point into the source's text.
#pragma once

#include "frontend/support/source.h"

#include <string>
#include <variant>
#include <vector>

namespace ingot::yon {

struct Body;
struct Builtin;
struct Term;

/// An entry of the vocabulary.
struct Word {
  std::string_view className;
  std::string name;
  Span span;
  /// Null for a user's word.
  const Builtin* builtin = nullptr;
  /// The func that it is. Null for nil, true, false and a word from `def`.
  Body* body = nullptr;
  /// Tells it from the other words of its name that a REPL may have.
  uint32_t number = 0;

  std::string qualifiedName() const { return std::string(className) + '~' + name; }
};

struct Number {
  double value;
};

struct String {
  std::string text;
};

struct Name {
  std::string text;
};

struct Quotation {
  const Body* body;
};

struct Array {
  std::vector<Term> items;
};

struct Dict {
  /// Keys and values in turn.
  std::vector<Term> items;
};

/// A bound identifier. It runs its word, unless it is an item of an array or a dict.
struct Use {
  const Word* word;
};

/// `name def`.
struct Definition {
  const Word* word;
};

struct Term {
  Span span;
  std::variant<Number, String, Name, Quotation, Array, Dict, Use, Definition> form;
};

/// The code of a func, or of the top level.
struct Body {
  /// As the func prints: empty for a quotation.
  std::string name;
  /// As a backtrace shows it: that of the definition in which it stands.
  std::string frameName;
  /// None for a built-in word.
  Span span;
  std::vector<Term> terms;
  bool isTopLevel = false;
  /// Unique in its vocabulary.
  uint32_t number = 0;
};

enum class Source : uint8_t { File, Prompt };

struct Program {
  Source source;
  const Body* topLevel;
  /// Whether some `get` or `set` does not directly follow a literal string or name.
  bool computesVariables;
};

} // namespace ingot::yon
