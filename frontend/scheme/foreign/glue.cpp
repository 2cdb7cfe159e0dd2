#include "frontend/scheme/foreign/glue.h"

namespace ingot::scheme {

using ir::Primitive;

Variable* Glue::bind(Expression* value) {
  steps_.push_back({expander_.newVariable("value", span_), value});
  return steps_.back().variable;
}

void Glue::perform(Expression* effect) {
  steps_.push_back({nullptr, effect});
}

void Glue::require(Expression* test, const std::string& problem, Variable* irritant) {
  perform(choose(test, truth(true), failure(problem, irritant)));
}

Expression* Glue::finish(Expression* result) {
  return add(Let{std::exchange(steps_, {}), result});
}

// Expressions.

Expression* Glue::add(Expression::Node node) const {
  return expander_.core.add(span_, std::move(node));
}

Expression* Glue::call(Primitive primitive, Expressions arguments) const {
  return add(PrimitiveCall{primitive, std::move(arguments)});
}

Expression* Glue::help(std::string_view name, Expressions arguments) const {
  const Unit* support = expander_.libraries.findBuiltin("(ingot ffi support)");
  if (support == nullptr)
    reject(span_, "this must be imported from (ingot ffi)");
  const Binding helper = support->topLevel.entries.at(expander_.syntax.intern(name)).binding;
  return add(Call{use(std::get<Variable*>(helper)), std::move(arguments)});
}

Expression* Glue::choose(Expression* test, Expression* whenTrue, Expression* whenFalse) const {
  return add(Conditional{{{test, whenTrue}}, whenFalse});
}

Expression* Glue::failure(const std::string& problem, Variable* irritant) const {
  return add(Failure{who_ + ": " + problem, {use(irritant)}});
}

Expression* Glue::checked(Variable* value, KindSet kinds, const std::string& problem) const {
  return add(TypeCheck{use(value), {kinds}, who_ + ": " + problem});
}

Expression* Glue::number(size_t value) const {
  return add(Quotation{expander_.syntax.number(static_cast<int64_t>(value))});
}

Expression* Glue::string(std::string text) const {
  return add(Quotation{expander_.syntax.atom(
      {.kind = reader::DatumKind::String, .span = span_, .text = std::move(text)})});
}

Expression* Glue::symbol(std::string_view name) const {
  return add(Quotation{expander_.syntax.identifier(expander_.syntax.intern(name), span_)});
}

// Conversions.

void Glue::requireFit(const Ftype& type, Variable* integer, Variable* irritant, Range range) {
  const ir::CType machine = type.machine();
  const auto fits = [&](bool isSigned) {
    return call(Primitive::IntegerFits, {use(integer), number(machine.bits), truth(isSigned)});
  };
  require(range == Range::OfType ? fits(machine.sort == ir::CType::Sort::Signed)
                                 : choose(fits(true), truth(true), fits(false)),
          "out of range for " + type.name, irritant);
}

Variable* Glue::toC(const Ftype& type, Variable* value, Range range) {
  if (type.sort == Ftype::Sort::Pointer)
    return addressIn(*type.target, value);
  switch (type.base->meaning) {
  case Meaning::Nothing:
    break;
  case Meaning::Integer: {
    Variable* integer = bind(checked(value, kIntegers, "not an exact integer"));
    requireFit(type, integer, value, range);
    return integer;
  }
  case Meaning::Real:
    return bind(call(Primitive::NumberToFloat, {checked(value, kReals, "not a real number")}));
  case Meaning::Truth:
    return bind(choose(use(value), number(1), number(0)));
  case Meaning::Character: {
    Variable* code =
        bind(call(Primitive::CharCode, {checked(value, Kind::Char, "not a character")}));
    requireFit(type, code, value, Range::OfType);
    return code;
  }
  case Meaning::String: {
    Expression* bytes =
        call(Primitive::TextToCString, {checked(value, Kind::Text, "not a string")});
    Expression* valid = add(Conditional{{{bytes}}, failure("the string holds a NUL", value)});
    return bind(choose(use(value), valid, truth(false)));
  }
  case Meaning::Bytevector:
    return bind(checked(value, {Kind::Bytevector, Kind::False}, "not a bytevector"));
  }
  return value;
}

Expression* Glue::fromC(const Ftype& type, Expression* raw) const {
  if (type.sort == Ftype::Sort::Pointer)
    return pointer(*type.target, raw);
  switch (type.base->meaning) {
  case Meaning::Nothing:
    return add(Let{{{nullptr, raw}}, add(Singleton{Kind::Unspecified})});
  case Meaning::Truth:
    return choose(call(Primitive::Same, {raw, number(0)}), truth(false), truth(true));
  case Meaning::Character:
    return help("integer->char", {raw});
  case Meaning::String:
  case Meaning::Bytevector:
    return call(Primitive::CopyCString, {raw, truth(type.means(Meaning::String))});
  case Meaning::Integer:
  case Meaning::Real:
    break;
  }
  return raw;
}

Variable* Glue::toAddress(Variable* value) {
  const Ftype& address = ftypeOf(expander_, *findBaseType("void*"), "an address");
  return bind(call(Primitive::WordAdd, {use(toC(address, value, Range::OfSize)), number(0)}));
}

Expression* Glue::pointer(const Ftype& target, Expression* address) const {
  SyntaxArena& syntax = expander_.syntax;
  SyntaxList others;
  for (const Ftype* part = target.firstPart(); part != nullptr; part = part->firstPart())
    others.push_back(syntax.identifier(syntax.intern(part->identity), span_));
  expander_.limits.spend(others.size(), span_);
  return help("make-pointer",
              {symbol(target.identity), add(Quotation{syntax.list(others, span_)}), address});
}

Expression* Glue::isPointer(const Ftype& target, Expression* value) const {
  return help("points-to?", {value, symbol(target.identity)});
}

Variable* Glue::addressIn(const Ftype& target, Variable* value) {
  require(isPointer(target, use(value)), "not a pointer to " + target.name, value);
  return bind(help("pointer-address", {use(value)}));
}

void Glue::requireNonNull(Variable* address) {
  // Linux maps nothing in the first page, where the fields of a null pointer are.
  constexpr size_t kFirstAddress = 4096;
  require(call(Primitive::WordLessOrEqual, {number(kFirstAddress), use(address)}),
          "the pointer is null", address);
}

// Memory.

Expression* Glue::offset(Variable* address, size_t bytes) const {
  return bytes == 0 ? use(address) : call(Primitive::WordAdd, {use(address), number(bytes)});
}

Expression* Glue::load(const Ftype& type, Expression* address) const {
  const bool isSigned = type.machine().sort == ir::CType::Sort::Signed;
  if (type.means(Meaning::Real))
    return call(Primitive::LoadFloat, {address, number(type.size)});
  if (type.size < sizeof(uint64_t))
    return call(Primitive::LoadSmall, {address, number(type.size), truth(isSigned)});
  return call(isSigned ? Primitive::LoadSignedWord : Primitive::LoadWord, {address});
}

void Glue::store(const Ftype& type, Expression* address, Expression* raw) {
  perform(call(type.means(Meaning::Real) ? Primitive::StoreFloat : Primitive::StoreInteger,
               {address, number(type.size), raw}));
}

void Glue::storeInFrame(const Ftype& type, Expression* address, Expression* raw) {
  if (type.means(Meaning::Real))
    store(type, address, raw);
  else
    storeWord(address, raw);
}

void Glue::storeWord(Expression* address, Expression* word) {
  perform(call(Primitive::StoreInteger, {address, number(sizeof(uint64_t)), word}));
}

void Glue::copy(Expression* to, Expression* from, size_t size) {
  perform(call(Primitive::CopyMemory, {to, from, number(size)}));
}

} // namespace ingot::scheme
