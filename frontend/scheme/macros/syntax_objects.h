// Syntax, as the code of a macro sees it: see runtime/lib/ingot/expansion.sld for the other side.
//
// A syntax object is a handle on a `Syntax`, with a context. That is either a use of a macro, whose
// input it is a part of, or the scope of a template. Nothing is renamed while a transformer runs.
// When it returns, each part of its output that is not from the input gets the mark of that use.
// This is the algorithm of Dybvig, Hieb and Bruggeman ("Syntactic Abstraction in Scheme"), with the
// context in place of their antimark.
#pragma once

#include "frontend/ir/evaluator.h"
#include "frontend/scheme/syntax.h"

namespace ingot::scheme {

class Expander;

/// The address, with the shape in its low bits.
int64_t handleOf(const Syntax* syntax);
const Syntax* syntaxOf(const Message& handle);

/// False, or a list: the path of the file as a symbol, and the positions in characters of the start
/// and the end.
const Syntax* describePlace(Expander& expander, Span span);

class SyntaxContext final : public Correspondent {
public:
  /// What only a use of a macro has.
  struct Invocation {
    Mark* mark;
    Span span;
    /// Where the macro was defined.
    Scope macroHome;
  };

  /// `region` keeps the syntax of all its handles.
  SyntaxContext(Expander& expander, std::shared_ptr<Region> region, Scope scope,
                std::optional<Invocation> invocation = {})
      : expander_(expander), region_(std::move(region)), scope_(scope), invocation_(invocation) {}

  std::optional<Message> answer(std::span<const Message> arguments) override;
  void forEachHeld(const Visitor& visit) const override { visit.holder(*region_); }
  void letGo() override { region_ = nullptr; }

private:
  Message serve(std::span<const Message> arguments);
  Message extend();
  bool canTakeOver(const Syntax* name, const SyntaxContext& earlier) const;
  const Syntax* adopt(const Syntax* syntax, const SyntaxContext& other);
  Message lookUp(const Syntax* name, std::span<const Message> key) const;

  Expander& expander_;
  std::shared_ptr<Region> region_;
  Scope scope_;
  std::optional<Invocation> invocation_;
};

} // namespace ingot::scheme
