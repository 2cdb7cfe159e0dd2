// Source code as the expander sees it: pairs with spans, whose symbols are identifiers.
//
// Hygiene is by renaming (Clinger and Rees, "Macros That Work"). Each use of a macro replaces the
// identifiers of its template with fresh aliases. A binding form binds exactly the identifier that
// it is given, and an alias that nothing binds means what its original did where the macro was
// defined.
#pragma once

#include "frontend/reader/datum.h"
#include "frontend/scheme/region.h"
#include "frontend/support/diagnostics.h"

#include <span>
#include <string_view>
#include <unordered_map>
#include <variant>

namespace ingot::scheme {

struct Mark;
struct Rib;
struct TopLevel;
struct Variable;
class Macro;
enum class Form : uint8_t;

/// What an identifier can mean.
using Binding = std::variant<Variable*, const Macro*, Form>;

/// Scopes are numbered in the order in which they open.
using Stamp = uint64_t;

/// A place in a program, which decides what identifiers mean: see expand/environment.h.
struct Scope {
  TopLevel* topLevel = nullptr;
  /// The local scopes around it are those after `base` and up to `innermost` that are still open.
  Stamp base = 0;
  Stamp innermost = 0;
  /// The innermost of the ribs around it, if there are any.
  Rib* rib = nullptr;

  bool isTopLevel() const { return innermost == base; }
};

/// What a binding form binds: a symbol, or an alias. Equal ones are one object.
struct Identifier {
  struct Local {
    Stamp scope;
    Binding binding;
  };

  std::string_view name;
  /// Of an alias: the use of a macro that made it.
  Mark* mark = nullptr;
  /// How many renamings lead to it.
  uint32_t generation = 0;
  /// Its bindings in the scopes that are open, from the outermost in.
  std::vector<Local> locals;

  bool isAlias() const { return mark != nullptr; }
};

/// One use of a macro.
struct Mark {
  Region* region;
  /// By the identifier that each renames.
  std::unordered_map<const Identifier*, Identifier> aliases;
};

/// Never changes once made, and may be shared.
struct Syntax {
  struct Null {};
  struct Pair {
    const Syntax* car;
    const Syntax* cdr;
  };
  struct Vector {
    const Syntax* items; ///< A proper list.
  };
  /// A label's reference to a datum that encloses it. Only a literal looks through one, so every
  /// other walk ends.
  struct Cycle {
    const Syntax* target;
  };
  /// A boolean, character, number, string or bytevector.
  using Atom = const reader::Datum*;
  /// What an alias means if nothing binds it: what its original does where the template stands.
  struct Renaming {
    const Syntax* original;
    Scope home;
  };
  struct Name {
    Identifier* identifier;
    /// Null for a symbol.
    const Renaming* renaming;
  };

  std::variant<Null, Pair, Vector, Cycle, Atom, Name> shape;
  Span span;
  /// Of a proper list; otherwise 0.
  uint32_t length = 0;

  bool isNull() const { return std::holds_alternative<Null>(shape); }
  bool isPair() const { return std::holds_alternative<Pair>(shape); }
  bool isVector() const { return std::holds_alternative<Vector>(shape); }
  bool isCycle() const { return std::holds_alternative<Cycle>(shape); }
  bool isList() const { return length > 0 || isNull(); }

  const Syntax* car() const { return std::get<Pair>(shape).car; }
  const Syntax* cdr() const { return std::get<Pair>(shape).cdr; }
  const Syntax* vectorItems() const { return std::get<Vector>(shape).items; }

  // These are null for any other shape.
  Identifier* identifier() const;
  const Renaming* renaming() const;
  Atom atom() const;
  Atom atom(reader::DatumKind kind) const;

  /// Whether it is an identifier with this spelling, whatever that is bound to.
  bool isNamed(std::string_view name) const;
  /// Whether it is a proper list that starts with such an identifier.
  bool startsWith(std::string_view name) const { return length > 0 && car()->isNamed(name); }
};

using SyntaxList = std::vector<const Syntax*>;
using SyntaxSpan = std::span<const Syntax* const>;

/// The cars of a chain of pairs.
SyntaxList itemsOf(const Syntax* list);
/// What ends a chain of pairs.
const Syntax* tailOf(const Syntax* list);

/// With symbols for its identifiers. The first datum is the whole.
reader::Data dataOf(const Syntax* syntax);

/// As `write` would show it, cut short if it is long.
std::string describe(const Syntax* syntax);
/// The text between single quotes, as messages show a name.
std::string inQuotes(std::string_view text);

/// Thrown within the expander, and caught before it returns.
struct SyntaxError {
  Diagnostic diagnostic;
  /// Whether to give up on the forms that follow.
  bool isFatal = false;
};

[[noreturn]] void reject(Span span, std::string message);

/// For syntax that was made from a run-time value, the datum of that value.
using LiveData = std::unordered_map<const Syntax*, reader::DatumId>;

/// Makes syntax and identifiers, in whichever region is the current one.
class SyntaxArena {
public:
  explicit SyntaxArena(const std::shared_ptr<Region>& region) : region_(region) {}

  Identifier* intern(std::string_view name) { return intern(name, *region_); }
  Region& region() const { return *region_; }
  Mark* newMark() { return region_->add(Mark{.region = region_.get()}); }

  /// `symbol` is from `intern`.
  const Syntax* identifier(Identifier* symbol, Span span);
  const Syntax* alias(const Syntax* original, Mark& mark, Scope home, Span span);
  /// An identifier that is as if it had been written where `context`, another, was.
  const Syntax* inContextOf(const Syntax* context, std::string_view name);
  /// One that is different from every other, and means nothing.
  const Syntax* temporary(std::string_view name, Scope home, Span span);
  const Syntax* atom(reader::Datum datum);
  const Syntax* boolean(bool truth);
  const Syntax* number(int64_t value);
  const Syntax* cons(const Syntax* car, const Syntax* cdr, Span span);
  /// A proper list unless `tail` is given.
  const Syntax* list(SyntaxSpan items, Span span, const Syntax* tail = nullptr);
  const Syntax* vector(const Syntax* items, Span span);

  /// Every datum of a file. Throws a SyntaxError.
  SyntaxList read(const Sources& sources, FileId file, bool foldsCase = false);
  /// Notes in `live`, if given, where each part but an identifier came from.
  const Syntax* convert(const reader::Data& data, reader::DatumId root, LiveData* live = nullptr);

private:
  struct Symbol;
  /// A symbol takes itself out when the last region that has used it is freed.
  using Symbols = std::unordered_map<std::string_view, Symbol*>;

  Identifier* intern(std::string_view name, Region& user);
  const Syntax* convertFromParts(const reader::Datum& datum, SyntaxSpan parts);

  const std::shared_ptr<Region>& region_;
  std::shared_ptr<Symbols> symbols_ = std::make_shared<Symbols>();
};

} // namespace ingot::scheme
