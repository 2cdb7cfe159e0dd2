#include "frontend/scheme/lower/literals.h"

#include "frontend/ir/primitive.h"

#include "frontend/reader/number_syntax.h"

namespace ingot::scheme {

using ir::ValueId;

namespace {

constexpr size_t kLongestConstantText = size_t{1} << 16;

/// Of an atom that is made when the program starts.
KindSet kindsOf(const reader::Datum& atom) {
  if (atom.kind == reader::DatumKind::String)
    return Kind::Text;
  if (atom.isNumberVector())
    return Kind::Box;
  const std::optional<reader::NumberSyntax> syntax = reader::parseNumber(atom.text);
  if (!syntax || syntax->form != reader::NumberSyntax::Form::Real)
    return kNumbers;
  return syntax->first.isExact ? kRationals : Kind::Float;
}

} // namespace

ValueId Literals::valueOf(const Syntax* datum, ir::Builder& user) {
  if (ValueId constant = constantOf(datum)) {
    while (!unfilled_.empty()) {
      const Syntax* container = unfilled_.back();
      unfilled_.pop_back();
      fill(container);
    }
    return constant;
  }

  const reader::Datum& atom = *datum->atom();
  ir::GlobalId& global = madeAtStart_[datum];
  if (!global) {
    // With a name, it would be linked to those of other pieces.
    global = module_.globals.add({.name = piece_ != nullptr ? "" : "literal"});
    const ValueId made = makeAtStart(atom);
    initializer_->setGlobal(global, made);
  }
  return user.narrow(user.getGlobal(global), kindsOf(atom));
}

ValueId Literals::valueOf(const SyntaxQuotation& quotation, ir::Builder& user) {
  if (piece_ == nullptr)
    return module_.addConstant(
        {.kind = Kind::Pair,
         .elements = {module_.boolean(false), valueOf(quotation.description, user)}});
  const auto [context, handle] = piece_->syntaxObjectOf(quotation);
  return module_.addConstant(
      {.kind = Kind::Pair, .elements = {module_.fixnum(handle), module_.liveValue(context)}});
}

ValueId Literals::constantOf(const Syntax* datum) {
  if (datum->isCycle())
    datum = std::get<Syntax::Cycle>(datum->shape).target;
  if (datum->isNull())
    return module_.singleton(Kind::EmptyList);
  if (const Identifier* identifier = datum->identifier())
    return module_.symbol(std::string(identifier->name));

  ValueId& constant = constants_[datum];
  if (!constant)
    constant = liveValueOf(datum);
  if (!constant && datum->atom() != nullptr) {
    constant = datum->atom()->kept ? keptValueOf(datum) : constantOf(*datum->atom());
  } else if (!constant) {
    constant = module_.addConstant({.kind = datum->isPair() ? Kind::Pair : Kind::Vector});
    unfilled_.push_back(datum);
  }
  return constant;
}

/// A literal that `eval` is given is that very object. Plain constants are better left as such.
ValueId Literals::liveValueOf(const Syntax* datum) {
  if (piece_ == nullptr || !piece_->live.contains(datum))
    return {};
  const Syntax::Atom atom = datum->atom();
  const bool hasIdentity = atom == nullptr || atom->kind == reader::DatumKind::String ||
                           atom->kind == reader::DatumKind::Bytevector;
  const ValueId plain = hasIdentity ? ValueId() : constantOf(*atom);
  const bool isPlain = plain && !module_[plain].type.is(Kind::Bignum);
  return isPlain ? plain : module_.liveValue(piece_->live.at(datum).index);
}

ValueId Literals::constantOf(const reader::Datum& atom) {
  switch (atom.kind) {
  case reader::DatumKind::Boolean:
    return module_.boolean(atom.scalar != 0);
  case reader::DatumKind::Character:
    return module_.character(atom.scalar);
  case reader::DatumKind::Singleton:
    return module_.singleton(atom.singleton());
  case reader::DatumKind::String:
    if (piece_ == nullptr && atom.text.size() > kLongestConstantText)
      return {};
    return module_.addConstant({.kind = Kind::Text, .bytes = atom.text});
  case reader::DatumKind::Bytevector:
    if (atom.isNumberVector())
      return {};
    return module_.addConstant({.kind = Kind::Bytevector, .bytes = atom.text});
  default:
    break;
  }
  if (std::optional<reader::NumberSyntax> number = reader::parseNumber(atom.text)) {
    if (std::optional<Int128> integer = asInteger(*number))
      return module_.integer(*integer);
    if (std::optional<double> floating = asFloat(*number))
      return module_.floating(*floating);
  }
  return {};
}

void Literals::fill(const Syntax* container) {
  const ValueId object = constants_[container];
  const SyntaxList parts = container->isPair() ? SyntaxList{container->car(), container->cdr()}
                                               : itemsOf(container->vectorItems());
  std::vector<ValueId> elements;
  for (const Syntax* part : parts) {
    ValueId element = constantOf(part);
    if (!element) {
      const ValueId value = makeAtStart(*part->atom());
      const size_t index = elements.size();
      if (container->isPair())
        initializer_->store(index == 0 ? module_.carField() : module_.cdrField(), object, value);
      else
        initializer_->primitive(ir::Primitive::VectorSet,
                                {object, module_.fixnum(static_cast<int64_t>(index)), value});
      element = module_.fixnum(0);
    }
    elements.push_back(element);
  }
  module_.constants[module_[object].constant()].elements = std::move(elements);
}

ir::Builder& Literals::initializer() {
  if (!initializer_)
    initializer_.emplace(module_, module_.addFunction({.name = "literals", .isLibrary = true}));
  return *initializer_;
}

ValueId Literals::keptValueOf(const Syntax* datum) {
  if (piece_ != nullptr)
    return module_.liveValue(*datum->atom()->kept);
  diagnostics_.error(datum->span, "a macro has put an object with no written form, such as a "
                                  "procedure or a record, into the program");
  return module_.singleton(Kind::Unspecified);
}

ValueId Literals::makeAtStart(const reader::Datum& atom) {
  if (atom.isNumberVector()) {
    const ValueId bytes = module_.addConstant({.kind = Kind::Bytevector, .bytes = atom.text});
    return initializer().primitive(ir::Primitive::NumberVectorNew,
                                   {module_.fixnum(atom.scalar), bytes});
  }
  if (atom.kind == reader::DatumKind::String) {
    const ValueId bytes = module_.addConstant({.kind = Kind::Bytevector, .bytes = atom.text});
    return initializer().primitive(
        ir::Primitive::DecodeUtf8,
        {bytes, module_.fixnum(0), module_.fixnum(std::ssize(atom.text))});
  }
  const ValueId parsed = initializer().primitive(ir::Primitive::ParseNumber,
                                                 {module_.string(atom.text), module_.fixnum(10)});
  return initializer_->narrow(parsed, kindsOf(atom));
}

ir::FunctionId Literals::finish() {
  if (!initializer_)
    return {};
  initializer_->ret(module_.singleton(Kind::Unspecified));
  return initializer_->function();
}

} // namespace ingot::scheme
