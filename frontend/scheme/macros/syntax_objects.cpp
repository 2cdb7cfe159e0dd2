#include "frontend/scheme/macros/syntax_objects.h"

#include "frontend/scheme/expand/expander.h"
#include "frontend/scheme/macros/procedural_macro.h"

#include <bit>
#include <utility>

namespace ingot::scheme {
namespace {

enum class HandleShape : uint8_t { Atom, Null, Pair, Vector, Identifier };
constexpr int64_t kShapeMask = alignof(Syntax) - 1;

/// As runtime/lib/ingot/expansion/objects.scm numbers them. Each comment gives the other arguments,
/// and the result. An object is its handle and then its context.
enum class Question : uint8_t {
  Car,          ///< A handle; a handle.
  Cdr,          ///< The same.
  Items,        ///< The handle of a vector; that of a list.
  Datum,        ///< A handle; its datum.
  IsSameName,   ///< A handle and an object; 1 if `bound-identifier=?` holds, and otherwise 0.
  MeansTheSame, ///< The same, for `free-identifier=?`.
  Extend,       ///< Nothing; a context like this one that can make syntax, or 0 if this one can.
  InContext,    ///< The handle of an identifier, and a symbol; a handle.
  LookUp,       ///< A handle, and perhaps an object for a property; its compile-time value, or 0.
  Blame,        ///< A handle; 1 if the error that follows can be reported there.
  Place,        ///< A handle; what `describePlace` gives.
  // These build the output of a use, and each gives a handle.
  Adopt,    ///< An object.
  Cons,     ///< Two handles.
  Vector,   ///< The handle of a list.
  Plain,    ///< A datum.
  Home,     ///< Nothing; but it gives the context of the macro's templates.
  Relocate, ///< The handle of a pair, and one that has the span to give it.
};

const SyntaxContext& contextOf(const Message& message) {
  return static_cast<const SyntaxContext&>(*std::get<std::shared_ptr<Correspondent>>(message));
}

/// An object with no written form may be refused later, and is then blamed on `use`.
const Syntax* syntaxOfDatum(SyntaxArena& arena, const Message& datum, Span use) {
  if (const int64_t* fixnum = std::get_if<int64_t>(&datum))
    return arena.number(*fixnum);
  const Kept* kept = std::get_if<Kept>(&datum);
  if (kept == nullptr)
    kept = &(*std::get<SharedData>(datum))[{0}].kept;
  if (*kept)
    return arena.atom({.kind = reader::DatumKind::Bytevector, .span = use, .kept = *kept});
  return arena.convert(*std::get<SharedData>(datum), {0});
}

} // namespace

int64_t handleOf(const Syntax* syntax) {
  HandleShape shape = HandleShape::Atom;
  if (syntax->isNull())
    shape = HandleShape::Null;
  else if (syntax->isPair())
    shape = HandleShape::Pair;
  else if (syntax->isVector())
    shape = HandleShape::Vector;
  else if (syntax->identifier() != nullptr)
    shape = HandleShape::Identifier;
  return std::bit_cast<int64_t>(syntax) | static_cast<int64_t>(shape);
}

const Syntax* syntaxOf(const Message& handle) {
  return std::bit_cast<const Syntax*>(std::get<int64_t>(handle) & ~kShapeMask);
}

const Syntax* describePlace(Expander& expander, Span span) {
  SyntaxArena& arena = expander.syntax;
  if (!span.file)
    return arena.boolean(false);
  const SourceFile& file = expander.context.sources[span.file];
  const auto position = [&](uint32_t offset) {
    const auto& skipped = file.continuationBytes;
    return arena.number(offset - (std::ranges::lower_bound(skipped, offset) - skipped.begin()));
  };
  const std::array parts = {arena.identifier(arena.intern(file.path), {}), position(span.offset),
                            position(span.offset + span.length)};
  return arena.list(parts, {});
}

std::optional<Message> SyntaxContext::answer(std::span<const Message> arguments) {
  // Evaluated code may use syntax objects for as long as it likes.
  if (expander_.isBetweenPieces)
    expander_.limits.reset();
  try {
    return serve(arguments);
  } catch (SyntaxError& error) {
    expander_.compileTime.refusal = std::move(error);
    return std::nullopt;
  }
}

Message SyntaxContext::serve(std::span<const Message> arguments) {
  SyntaxArena& arena = expander_.syntax;
  const auto operand = [&](size_t index) { return syntaxOf(arguments[index]); };
  const auto question = static_cast<Question>(std::get<int64_t>(arguments[0]));
  if (question >= Question::Adopt)
    expander_.limits.spend(1, invocation_->span);

  switch (question) {
  case Question::Car:
    return handleOf(operand(1)->car());
  case Question::Cdr:
    return handleOf(operand(1)->cdr());
  case Question::Items:
    return handleOf(operand(1)->vectorItems());
  case Question::Datum:
    return std::make_shared<reader::Data>(dataOf(operand(1)));
  case Question::IsSameName:
    return int64_t{operand(1)->identifier() == operand(2)->identifier() &&
                   invocation_.has_value() == contextOf(arguments[3]).invocation_.has_value()};
  case Question::MeansTheSame:
    return int64_t{
        Environment::meansTheSame(operand(1), scope_, operand(2), contextOf(arguments[3]).scope_)};
  case Question::Extend:
    return extend();
  case Question::InContext: {
    const Expander::InRegion own(expander_, region_);
    return handleOf(arena.inContextOf(operand(1), (*std::get<SharedData>(arguments[2]))[{0}].text));
  }
  case Question::LookUp:
    return lookUp(operand(1), arguments.subspan(2));
  case Question::Blame:
    if (!invocation_ || !operand(1)->span.file)
      return 0;
    expander_.compileTime.blamed = operand(1)->span;
    return 1;
  case Question::Place: {
    const Expander::InRegion scratch(expander_, std::make_shared<Region>());
    return std::make_shared<reader::Data>(dataOf(describePlace(expander_, operand(1)->span)));
  }
  case Question::Adopt:
    return handleOf(adopt(operand(1), contextOf(arguments[2])));
  case Question::Cons:
    return handleOf(arena.cons(operand(1), operand(2), invocation_->span));
  case Question::Vector:
    return handleOf(arena.vector(operand(1), invocation_->span));
  case Question::Plain:
    return handleOf(syntaxOfDatum(arena, arguments[1], invocation_->span));
  case Question::Home:
    return std::make_shared<SyntaxContext>(expander_, region_, invocation_->macroHome);
  case Question::Relocate:
    return handleOf(arena.cons(operand(1)->car(), operand(1)->cdr(), operand(2)->span));
  }
  return 0;
}

/// What is added to an older region would last as long as that.
Message SyntaxContext::extend() {
  if (region_ == expander_.region && !expander_.isBetweenPieces)
    return 0;
  auto region = expander_.isBetweenPieces ? std::make_shared<Region>() : expander_.region;
  region->keep(*region_);
  return std::make_shared<SyntaxContext>(expander_, std::move(region), scope_, invocation_);
}

/// Whether an identifier of an earlier use's input can stand in this use's output unchanged, and so
/// bind what the user wrote. It cannot if its own binding is out of sight.
bool SyntaxContext::canTakeOver(const Syntax* name, const SyntaxContext& earlier) const {
  const std::optional<Resolution> there = Environment::resolve(name, earlier.scope_);
  const std::optional<Resolution> here = Environment::resolve(name, scope_);
  return !there ||
         (here && (scope_.topLevel == earlier.scope_.topLevel || here->binding == there->binding));
}

const Syntax* SyntaxContext::adopt(const Syntax* syntax, const SyntaxContext& other) {
  region_->keep(*other.region_);
  if (other.invocation_ && other.invocation_->mark == invocation_->mark)
    return syntax;
  const Span span = invocation_->span;
  return expander_.mapIdentifiers(
      syntax, other.invocation_ ? Span() : span, [&](const Syntax* name) {
        if (other.invocation_ && canTakeOver(name, other))
          return name;
        // Resolving an alias walks through all of its originals.
        expander_.limits.spend(name->identifier()->generation / 2, span);
        return expander_.syntax.alias(name, *invocation_->mark, other.scope_, span);
      });
}

Message SyntaxContext::lookUp(const Syntax* name, std::span<const Message> key) const {
  const std::optional<Resolution> found = Environment::resolve(name, scope_);
  if (!found)
    return 0;
  Kept value;
  if (!key.empty()) {
    if (const auto property = Environment::resolve(syntaxOf(key[0]), contextOf(key[1]).scope_))
      value = expander_.compileTime.propertyOf(found->binding, property->binding);
  } else if (const auto* keyword = macroAs<CompileTimeValue>(found->binding)) {
    value = keyword->value;
  }
  return value ? Message(value) : Message(0);
}

} // namespace ingot::scheme
