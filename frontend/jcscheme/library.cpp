#include "frontend/jcscheme/library.h"

#include "frontend/ir/primitive.h"
#include "frontend/jcscheme/syntax.h"

namespace ingot::jcscheme {
namespace {

ir::LayoutId addRecord(ir::Module& module, std::string name,
                       const std::array<std::string, 2>& fields) {
  return module.addLayout(Kind::Record, std::move(name), "", fields);
}

ValueId dropBytes(Code& code, ValueId string, ValueId count) {
  return code.primitive(Primitive::StringSlice,
                        {string, count, code.primitive(Primitive::StringLength, {string})});
}

} // namespace

Library::Library(ir::Module& module)
    : module_(module), dottedPair_(addRecord(module, "dotted_pair", {"first", "second"})),
      partial_(addRecord(module, "partial", {"callee", "argument"})) {}

ValueId Library::function(const std::string& name, size_t parameterCount,
                          const std::function<void(Code&)>& define) {
  return definitions_.helper(name, parameterCount, [&](ir::FunctionId id) {
    Code code(module_, id);
    define(code);
  });
}

ValueId Library::field(Code& code, ir::LayoutId layout, size_t index, ValueId record) const {
  return code.load(module_[layout].fields[index], record);
}

// Currying.

ValueId Library::resumer(size_t count) {
  return function("resume" + std::to_string(count), count + 1, [&](Code& code) {
    const ValueId newest = code.narrow(code.parameter(0), module_.typeOf(partial_));
    const ValueId callee = field(code, partial_, 0, newest);
    ir::ValueList arguments = module_.parametersOf(code.function());
    arguments.front() = field(code, partial_, 1, newest);
    code.whenIs(callee, Kind::Function,
                [&](ValueId closure) { code.tailCall(closure, arguments); });

    const Code::Loop loop(code, {callee, code.list(arguments)});
    code.whenIs(loop[0], module_.typeOf(partial_), [&](ValueId older) {
      loop.repeat(
          {field(code, partial_, 0, older), code.cons(field(code, partial_, 1, older), loop[1])});
    });
    code.tailCall(code.primitive(Primitive::Applier, {}), Values{loop[0], loop[1]});
  });
}

// Printing.

void Library::printLine(Code& code, ValueId value) {
  print(code, value);
  code.print("\n");
}

void Library::print(Code& code, ValueId value) {
  code.call(function("print", 1, [this](Code& body) { definePrint(body); }), {&value, 1});
}

void Library::definePrint(Code& code) {
  const ValueId value = code.parameter(0);
  const auto finishWith = [&](std::string_view text) {
    code.print(text);
    code.ret(code.unspecified());
  };

  code.whenIs(value, kBooleans | Kind::Fixnum, [&](ValueId plain) {
    code.primitive(Primitive::Print, {plain});
    code.ret(code.unspecified());
  });
  code.whenIs(value, Kind::String, [&](ValueId string) {
    code.print("\"");
    code.primitive(Primitive::Print, {string});
    finishWith("\"");
  });
  code.when(code.is(value, Kind::Unspecified), [&] { finishWith("null"); });
  code.when(code.is(value, Kind::EmptyList), [&] { finishWith("()"); });
  code.whenIs(value, Kind::Pair, [&](ValueId list) {
    code.print("(");
    print(code, code.car(list));
    code.forEach(code.cdr(list), [&](ValueId item) {
      code.print(", ");
      print(code, item);
    });
    finishWith(")");
  });
  code.whenIs(value, module_.typeOf(dottedPair_), [&](ValueId pair) {
    code.print("[");
    print(code, field(code, dottedPair_, 0, pair));
    code.print(", ");
    print(code, field(code, dottedPair_, 1, pair));
    finishWith("]");
  });

  code.print(kFunctionHeading);
  code.primitive(Primitive::Print, {afterHeading(code, value)});
  code.ret(code.unspecified());
}

/// The printed form of a closure or a partial, from the first parameter that is still missing.
ValueId Library::afterHeading(Code& code, ValueId callee) {
  const auto define = [this](Code& body) {
    body.whenIs(body.parameter(0), module_.typeOf(partial_), [&](ValueId partial) {
      const ValueId text = afterHeading(body, field(body, partial_, 0, partial));
      const ValueId end = body.primitive(Primitive::StringFind, {text, body.string(kSeparator)});
      const ValueId next =
          body.primitive(Primitive::FixnumAdd, {end, body.fixnum(kSeparator.size())});
      body.ret(dropBytes(body, text, next));
    });
    const ValueId whole = body.primitive(Primitive::PrintedForm, {body.parameter(0)});
    body.ret(dropBytes(body, whole, body.fixnum(kFunctionHeading.size())));
  };
  return code.narrow(code.call(function("after_heading", 1, define), {&callee, 1}), Kind::String);
}

} // namespace ingot::jcscheme
