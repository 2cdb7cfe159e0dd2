// The forms that work on ftype pointers. A path of accessors becomes arithmetic on an address.
#include "frontend/scheme/foreign/procedures.h"

#include <algorithm>

namespace ingot::scheme {
namespace {

/// Follows `name (accessor ...) pointer [index]` to the object that it names.
class Path {
public:
  Path(Expander& expander, Glue& glue, const Use& use, bool hasIndex)
      : expander_(expander), glue_(glue), type_(&ftypeNamed(expander, use[0])),
        origin_(glue.addressIn(*type_, glue.bind(expander.expand(use[2])))), address_(origin_) {
    if (hasIndex)
      index(use[3], 0);
    for (const Syntax* accessor : use.list(use[1]))
      follow(accessor);
  }

  const Ftype& type() const { return *type_; }
  Variable* address() const { return address_; }

  /// The same, for reading or writing.
  Variable* validAddress() {
    glue_.requireNonNull(origin_);
    return address_;
  }

private:
  void follow(const Syntax* accessor) {
    const Ftype& outer = *type_;
    if (outer.sort == Ftype::Sort::Aggregate)
      return select(accessor);
    if (outer.target == nullptr)
      reject(accessor->span, inQuotes(outer.name) + " has no parts");
    if (outer.sort == Ftype::Sort::Pointer)
      origin_ = address_ = glue_.bind(glue_.load(outer, glue_.use(validAddress())));
    type_ = outer.target;
    index(accessor, outer.length);
  }

  void select(const Syntax* name) {
    const auto field = std::ranges::find_if(type_->fields, [&](const Ftype::Field& candidate) {
      return candidate.name != "_" && name->isNamed(candidate.name);
    });
    if (field == type_->fields.end())
      reject(name->span, inQuotes(type_->name) + " has no field " + inQuotes(describe(name)));
    address_ = glue_.bind(glue_.offset(address_, field->offset));
    type_ = field->type;
  }

  /// Steps over objects of the current type. A length of 0 allows any index.
  void index(const Syntax* expression, size_t length) {
    if (expression->isNamed("*"))
      return;
    Variable* value = glue_.bind(expander_.expand(expression));
    Variable* count = glue_.bind(glue_.checked(value, Kind::Fixnum, "not an index"));
    if (length != 0) {
      Expression* isWithin =
          glue_.call(ir::Primitive::FixnumInBounds, {glue_.use(count), glue_.number(length)});
      glue_.require(isWithin, "index out of range", count);
    }
    Expression* distance =
        glue_.call(ir::Primitive::WordMultiply, {glue_.use(count), glue_.number(type_->size)});
    address_ = glue_.bind(glue_.call(ir::Primitive::WordAdd, {glue_.use(address_), distance}));
  }

  Expander& expander_;
  Glue& glue_;
  const Ftype* type_;
  /// The last pointer on the way.
  Variable* origin_;
  Variable* address_;
};

void requireScalar(const Path& path, const Use& use) {
  if (!path.type().isScalar())
    reject(use[1]->span,
           inQuotes(path.type().name) + " is not one value; 'ftype-&ref' gives a pointer to it");
}

/// A function is given by its name, by its address, or as a procedure, which is then locked.
Expression* addressOfFunction(Expander& expander, Glue& glue, const Use& use, const Ftype& type) {
  if (use[1]->atom(reader::DatumKind::String) != nullptr)
    return glue.call(ir::Primitive::AddressInC, {glue.string(cNameIn(use, use[1]))});
  Variable* value = glue.bind(expander.expand(use[1]));
  Expression* answerer = answererOf(expander, type.name, value, type.prototype, use.span);
  Glue otherwise(expander, "make-ftype-pointer", use.span);
  return glue.choose(glue.add(TypeTest{glue.use(value), {kCallables}}),
                     glue.help("make-locked-entry-point", {answerer}),
                     otherwise.finish(otherwise.use(otherwise.toAddress(value))));
}

} // namespace

Expression* expandFtypeSizeof(Expander& expander, const Use& use) {
  const Ftype& type = ftypeNamed(expander, use[0]);
  if (type.sort == Ftype::Sort::Function)
    reject(use[0]->span, "a function has no size");
  return Glue(expander, "ftype-sizeof", use.span).number(type.size);
}

Expression* expandMakeFtypePointer(Expander& expander, const Use& use) {
  const Ftype& type = ftypeNamed(expander, use[0]);
  Glue glue(expander, "make-ftype-pointer", use.span);
  Expression* address = type.sort == Ftype::Sort::Function
                            ? addressOfFunction(expander, glue, use, type)
                            : glue.use(glue.toAddress(glue.bind(expander.expand(use[1]))));
  return glue.finish(glue.pointer(type, address));
}

Expression* expandIsFtypePointer(Expander& expander, const Use& use) {
  const Glue glue(expander, "ftype-pointer?", use.span);
  if (use.operands.size() == 1)
    return glue.help("pointer?", {expander.expand(use[0])});
  const Ftype& type = ftypeNamed(expander, use[0]);
  return glue.isPointer(type, expander.expand(use[1]));
}

Expression* expandFtypeAddress(Expander& expander, const Use& use) {
  Glue glue(expander, "ftype-&ref", use.span);
  const Path path(expander, glue, use, use.operands.size() == 4);
  return glue.finish(glue.pointer(path.type(), glue.use(path.address())));
}

Expression* expandFtypeRef(Expander& expander, const Use& use) {
  Glue glue(expander, "ftype-ref", use.span);
  Path path(expander, glue, use, use.operands.size() == 4);
  const Ftype& type = path.type();
  Variable* address = path.validAddress();
  if (type.sort == Ftype::Sort::Function)
    return glue.finish(callerOf(expander, type.name, address, type.prototype, use.span));
  requireScalar(path, use);
  return glue.finish(glue.fromC(type, glue.load(type, glue.use(address))));
}

Expression* expandFtypeSet(Expander& expander, const Use& use) {
  Glue glue(expander, "ftype-set!", use.span);
  Path path(expander, glue, use, use.operands.size() == 5);
  requireScalar(path, use);
  Variable* value = glue.bind(expander.expand(use.operands.back()));
  Variable* raw = glue.toC(path.type(), value, Glue::Range::OfSize);
  glue.store(path.type(), glue.use(path.validAddress()), glue.use(raw));
  return glue.finish(expander.constant(Kind::Unspecified, use.span));
}

} // namespace ingot::scheme
