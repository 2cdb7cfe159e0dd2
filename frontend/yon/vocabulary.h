// The words that identifiers can name, and the owner of all code.
#pragma once

#include "frontend/yon/syntax.h"

#include <deque>
#include <map>

namespace ingot::yon {

inline constexpr std::string_view kUserClass = "user";

/// By `class~word`.
using Bindings = std::map<std::string, const Word*>;

/// The word that an identifier names, with or without its class, or null.
const Word* lookUp(const Bindings& bindings, std::string_view identifier);
/// The class that an identifier starts with, or nothing.
std::string_view classOf(std::string_view identifier);

class Vocabulary {
public:
  /// It starts with the built-in words.
  Vocabulary();

  const Bindings& bindings() const { return bindings_; }
  /// Code that names an earlier word of the same name keeps that one.
  void bind(const Word& word) { bindings_[word.qualifiedName()] = &word; }

  /// What these give lives as long as the vocabulary. A new word is not yet bound.
  Word& add(Word word);
  Body& add(Body body);

private:
  std::deque<Word> words_;
  std::deque<Body> bodies_;
  Bindings bindings_;
};

} // namespace ingot::yon
