// `foreign-callable` and `define-c-export`. The runtime saves the registers of a call from C in a
// frame. A lambda reads the arguments from there, calls the user's procedure, and writes the result
// back.
#include "frontend/ir/c_frame.h"
#include "frontend/scheme/expand/body.h"
#include "frontend/scheme/foreign/convention.h"
#include "frontend/scheme/foreign/procedures.h"

#include <cassert>

namespace ingot::scheme {
namespace {

class AnswerWriter {
public:
  AnswerWriter(Expander& expander, const std::string& name, const Prototype& prototype, Span span)
      : glue_(expander, "the result of " + name, span), prototype_(prototype),
        passages_(findPassages(prototype, expander.context.architecture)),
        frame_(expander.newVariable("frame", span)) {}

  Clause write(Variable* procedure) {
    const Passed& result = prototype_.result;
    Expressions arguments;
    // A result by value goes where an extra first argument points.
    Variable* destination = nullptr;
    if (result.isByValue) {
      destination = passages_.result.isIndirect ? follow(passages_.result) : reserve(*result.type);
      arguments.push_back(glue_.pointer(*result.type, glue_.use(destination)));
    }
    for (size_t i = 0; i < prototype_.parameters.size(); ++i)
      arguments.push_back(receive(prototype_.parameters[i], passages_.parameters[i]));
    Expression* call = glue_.add(Call{glue_.use(procedure), std::move(arguments)});

    if (destination == nullptr && !result.type->means(Meaning::Nothing))
      giveScalar(glue_.bind(call));
    else
      glue_.perform(call);
    if (destination != nullptr && !passages_.result.isIndirect) {
      for (const Passage::Piece& piece : passages_.result.pieces)
        glue_.copy(at(piece.place), glue_.offset(destination, piece.offset), piece.size);
    }
    return {{.required = {frame_}}, glue_.finish(glue_.truth(true))};
  }

private:
  Expression* at(size_t place) const { return glue_.offset(frame_, place); }

  Variable* follow(const Passage& indirect) {
    return glue_.bind(glue_.call(ir::Primitive::LoadWord, {at(indirect.place())}));
  }

  Variable* reserve(const Ftype& type) {
    Variable* address = glue_.bind(at(offsetof(ir::CFrame, scratch) + usedScratch_));
    usedScratch_ += inWholeWords(type.size);
    assert(usedScratch_ <= sizeof(ir::CFrame::scratch));
    return address;
  }

  Expression* receive(const Passed& parameter, const Passage& passage) {
    const Ftype& type = *parameter.type;
    if (!parameter.isByValue)
      return glue_.fromC(type, glue_.load(type, at(passage.place())));
    if (passage.isIndirect)
      return glue_.pointer(type, glue_.use(follow(passage)));
    if (passage.pieces.size() == 1)
      return glue_.pointer(type, at(passage.place()));
    Variable* whole = reserve(type);
    for (const Passage::Piece& piece : passage.pieces)
      glue_.copy(glue_.offset(whole, piece.offset), at(piece.place), piece.size);
    return glue_.pointer(type, glue_.use(whole));
  }

  void giveScalar(Variable* value) {
    const Ftype& type = *prototype_.result.type;
    if (type.means(Meaning::Bytevector))
      reject(prototype_.result.span, "C cannot be given a bytevector as a result, since it moves");
    Expression* raw = glue_.use(glue_.toC(type, value));
    if (type.means(Meaning::String))
      raw = glue_.help("copy-for-c", {raw});
    glue_.storeInFrame(type, at(passages_.result.place()), raw);
  }

  Glue glue_;
  const Prototype& prototype_;
  Passages passages_;
  Variable* frame_;
  size_t usedScratch_ = 0;
};

std::string spellInC(const Passed& passed) {
  if (passed.isByValue)
    reject(passed.span, "an export cannot pass an object by value; pass it by address, with *");
  return std::string(passed.type->base != nullptr ? passed.type->base->inC : "void *");
}

/// Such as `char *greet(const char *, int)`.
std::string declareInC(const std::string& name, const Prototype& prototype) {
  std::string parameters;
  for (const Passed& parameter : prototype.parameters) {
    const bool isCopied = parameter.type->machine().sort == ir::CType::Sort::Bytes;
    parameters += parameters.empty() ? "" : ", ";
    parameters += (isCopied ? "const " : "") + spellInC(parameter);
  }
  const std::string result = spellInC(prototype.result);
  return result + (result.ends_with('*') ? "" : " ") + name + '(' +
         (parameters.empty() ? "void" : parameters) + ')';
}

Variable* bindProcedure(Glue& glue, Expression* value) {
  return glue.bind(glue.checked(glue.bind(value), kCallables, "not a procedure"));
}

} // namespace

Expression* answererOf(Expander& expander, const std::string& name, Variable* procedure,
                       const Prototype& prototype, Span span) {
  const Expander::Procedure scope(expander);
  return expander.core.add(
      span, Lambda{.clauses = {AnswerWriter(expander, name, prototype, span).write(procedure)},
                   .name = expander.syntax.intern(name)->name});
}

Expression* expandForeignCallable(Expander& expander, const Use& use) {
  const size_t first = use.operands.size() - 3;
  checkConventions(use.from(0).first(first));
  const Prototype prototype = parsePrototype(expander, use[first + 1], use[first + 2]);
  const std::string name = "foreign-callable";
  Glue glue(expander, name, use.span);
  Variable* procedure = bindProcedure(glue, expander.expand(use[first]));
  return glue.finish(
      glue.help("make-callable", {answererOf(expander, name, procedure, prototype, use.span)}));
}

void scanDefineCExport(Body& body, const Use& use) {
  Expander& expander = body.expander;
  if (!body.isTopLevel())
    reject(use.span, "'define-c-export' is allowed only at the top level");
  body.define(nullptr, [&expander, use] {
    const std::string& name = cNameIn(use, use[0]);
    const Prototype prototype = parsePrototype(expander, use[1], use[2]);
    Glue glue(expander, name, use[0]->span);
    Variable* address = glue.bind(glue.call(
        ir::Primitive::DefineInC, {glue.string(name), glue.string(declareInC(name, prototype))}));
    Variable* procedure = bindProcedure(glue, expander.expand(use[3]));
    Expression* answerer = answererOf(expander, name, procedure, prototype, use.span);
    return glue.finish(glue.help("export-to-c", {glue.use(address), answerer}));
  });
}

} // namespace ingot::scheme
