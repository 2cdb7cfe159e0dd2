// `foreign-procedure`: a lambda that checks and converts its arguments, and calls a C function.
//
// The IR calls a function that has a name and takes and gives scalars. For any other, the lambda
// itself lays out the registers and the stack, in a bytevector.
#include "frontend/scheme/foreign/procedures.h"

#include "frontend/ir/c_frame.h"
#include "frontend/scheme/foreign/convention.h"

#include <algorithm>

namespace ingot::scheme {
namespace {

using ir::Primitive;

bool isBytes(const Passed& passed) {
  return passed.type->machine().sort == ir::CType::Sort::Bytes;
}

class CallWriter {
public:
  CallWriter(Expander& expander, const std::string& name, const Prototype& prototype, Span span)
      : expander_(expander), glue_(expander, name, span), name_(name), prototype_(prototype) {}

  Clause write(Variable* address) {
    // A result by value goes where an extra first argument points.
    if (prototype_.result.isByValue)
      destination_ = takeArgument(prototype_.result);
    for (const Passed& parameter : prototype_.parameters) {
      arguments_.push_back(takeArgument(parameter));
      if (isBytes(parameter))
        held_.push_back(arguments_.back());
    }
    glue_.perform(glue_.call(Primitive::ShareStreams, {}));

    const bool isPlain = address == nullptr && destination_ == nullptr &&
                         std::ranges::none_of(prototype_.parameters, &Passed::isByValue);
    Variable* result = glue_.bind(isPlain ? callByName() : callWithFrame(address));
    // A callback may collect while C uses them, and a result may point into one.
    for (Variable* bytes : held_)
      glue_.perform(glue_.call(Primitive::HoldInPlace, {glue_.use(bytes)}));
    return {std::move(formals_), glue_.finish(glue_.use(result))};
  }

private:
  /// Gives it raw, or the address of an object that is passed by value.
  Variable* takeArgument(const Passed& passed) {
    Variable* argument = expander_.newVariable("argument", passed.span);
    formals_.required.push_back(argument);
    if (!passed.isByValue)
      return glue_.toC(*passed.type, argument);
    Variable* address = glue_.addressIn(*passed.type, argument);
    glue_.requireNonNull(address);
    return address;
  }

  Expression* callByName() {
    const Ftype& result = *prototype_.result.type;
    ir::CSignature signature = {.name = name_, .result = result.machine()};
    if (isBytes(prototype_.result))
      signature.result.sort = ir::CType::Sort::Unsigned;
    for (const Passed& parameter : prototype_.parameters)
      signature.parameters.push_back(parameter.type->machine());

    Expressions operands = {glue_.string(signature.text())};
    for (Variable* argument : arguments_)
      operands.push_back(glue_.use(argument));
    const Primitive call =
        result.means(Meaning::Real) ? Primitive::CallCForFloat : Primitive::CallC;
    return glue_.fromC(result, glue_.call(call, std::move(operands)));
  }

  /// The bytevector holds the frame, the stack, and then each copy that is passed by its address.
  Expression* callWithFrame(Variable* address) {
    const Passages passages = findPassages(prototype_, expander_.context.architecture);
    nextCopy_ = sizeof(ir::CFrame) + passages.stackSize;
    size_t size = nextCopy_ + inWholeWords(prototype_.result.type->size);
    for (size_t i = 0; i < arguments_.size(); ++i) {
      if (passages.parameters[i].isIndirect)
        size += inWholeWords(prototype_.parameters[i].type->size);
    }
    held_.push_back(
        glue_.bind(glue_.call(Primitive::BytevectorNew, {glue_.number(size), glue_.number(0)})));
    frame_ = glue_.bind(glue_.call(Primitive::AddressOfBytes, {glue_.use(held_.back())}));

    for (size_t i = 0; i < arguments_.size(); ++i)
      pass(prototype_.parameters[i], passages.parameters[i], arguments_[i]);
    if (passages.result.isIndirect)
      glue_.storeWord(at(passages.result.place()), at(nextCopy_));
    Expression* function = address != nullptr
                               ? glue_.use(address)
                               : glue_.call(Primitive::AddressInC, {glue_.string(name_)});
    Expression* stackWords = glue_.number(passages.stackSize / sizeof(uint64_t));
    glue_.perform(glue_.call(Primitive::CallWithFrame, {function, at(0), stackWords}));
    return takeResult(passages.result);
  }

  Expression* at(size_t place) const { return glue_.offset(frame_, place); }

  void pass(const Passed& parameter, const Passage& passage, Variable* argument) {
    const Ftype& type = *parameter.type;
    if (isBytes(parameter)) {
      Expression* bytes = glue_.call(Primitive::AddressOfBytes, {glue_.use(argument)});
      glue_.storeWord(at(passage.place()),
                      glue_.choose(glue_.use(argument), bytes, glue_.number(0)));
    } else if (type.isScalar()) {
      Expression* raw = glue_.use(argument);
      glue_.storeInFrame(type, at(passage.place()),
                         parameter.isByValue ? glue_.load(type, raw) : raw);
    } else if (passage.isIndirect) {
      glue_.copy(at(nextCopy_), glue_.use(argument), type.size);
      glue_.storeWord(at(passage.place()), at(nextCopy_));
      nextCopy_ += inWholeWords(type.size);
    } else {
      for (const Passage::Piece& piece : passage.pieces)
        glue_.copy(at(piece.place), glue_.offset(argument, piece.offset), piece.size);
    }
  }

  Expression* takeResult(const Passage& passage) {
    const Ftype& type = *prototype_.result.type;
    if (destination_ == nullptr && !type.means(Meaning::Nothing))
      return glue_.fromC(type, glue_.load(type, at(passage.place())));
    if (passage.isIndirect) {
      glue_.copy(glue_.use(destination_), at(nextCopy_), type.size);
    } else {
      for (const Passage::Piece& piece : passage.pieces)
        glue_.copy(glue_.offset(destination_, piece.offset), at(piece.place), piece.size);
    }
    return glue_.add(Singleton{Kind::Unspecified});
  }

  Expander& expander_;
  Glue glue_;
  const std::string& name_;
  const Prototype& prototype_;
  Formals formals_;
  std::vector<Variable*> arguments_;
  Variable* destination_ = nullptr;
  /// The bytevectors whose addresses C is given.
  std::vector<Variable*> held_;
  Variable* frame_ = nullptr;
  size_t nextCopy_ = 0;
};

} // namespace

const std::string& cNameIn(const Use& use, const Syntax* literal) {
  const std::string& name = use.string(literal);
  if (!ir::isCName(name))
    reject(literal->span, describe(literal) + " is not the name of a C function");
  return name;
}

Expression* callerOf(Expander& expander, const std::string& name, Variable* address,
                     const Prototype& prototype, Span span) {
  const Expander::Procedure procedure(expander);
  return expander.core.add(
      span, Lambda{.clauses = {CallWriter(expander, name, prototype, span).write(address)},
                   .name = expander.syntax.intern(name)->name,
                   .isLibrary = true,
                   .prefersInlining = true});
}

Expression* expandForeignProcedure(Expander& expander, const Use& use) {
  const size_t first = use.operands.size() - 3;
  checkConventions(use.from(0).first(first));
  const Syntax* function = use[first];
  const Prototype prototype = parsePrototype(expander, use[first + 1], use[first + 2]);
  if (function->atom(reader::DatumKind::String) != nullptr)
    return callerOf(expander, cNameIn(use, function), nullptr, prototype, function->span);

  Glue glue(expander, "foreign-procedure", function->span);
  Variable* value = glue.bind(expander.expand(function));
  glue.perform(glue.checked(value, kIntegers, "neither an address nor a literal string"));
  Variable* address = glue.toAddress(value);
  glue.requireNonNull(address);
  return glue.finish(callerOf(expander, "foreign-procedure", address, prototype, use.span));
}

} // namespace ingot::scheme
