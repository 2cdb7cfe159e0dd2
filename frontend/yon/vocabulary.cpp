#include "frontend/yon/vocabulary.h"

#include "frontend/yon/builtins.h"

#include <algorithm>

namespace ingot::yon {
namespace {

/// In the order of searching.
constexpr std::string_view kClasses[] = {"prelude", "psutil", kUserClass};

} // namespace

std::string_view classOf(std::string_view identifier) {
  const size_t mark = identifier.find('~');
  const auto* found = std::ranges::find(kClasses, identifier.substr(0, mark));
  return mark != std::string_view::npos && found != std::end(kClasses) ? *found : "";
}

const Word* lookUp(const Bindings& bindings, std::string_view identifier) {
  const auto find = [&](const std::string& qualifiedName) {
    const auto found = bindings.find(qualifiedName);
    return found != bindings.end() ? found->second : nullptr;
  };
  if (!classOf(identifier).empty())
    return find(std::string(identifier));
  for (const std::string_view className : kClasses) {
    if (const Word* word = find(std::string(className) + '~' + std::string(identifier)))
      return word;
  }
  return nullptr;
}

Vocabulary::Vocabulary() {
  for (const Builtin& builtin : builtins()) {
    Word& word = add(Word{
        .className = builtin.className, .name = std::string(builtin.name), .builtin = &builtin});
    if (!builtin.singleton)
      word.body =
          &add(Body{.name = word.name, .frameName = word.name, .terms = {{{}, Use{&word}}}});
    bind(word);
  }
  Word synonym = *lookUp(bindings_, "printt");
  synonym.name = "p";
  bind(add(std::move(synonym)));
}

Word& Vocabulary::add(Word word) {
  word.number = words_.size();
  return words_.emplace_back(std::move(word));
}

Body& Vocabulary::add(Body body) {
  body.number = bodies_.size();
  return bodies_.emplace_back(std::move(body));
}

} // namespace ingot::yon
