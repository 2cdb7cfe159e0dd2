#include "frontend/lox/natives.h"

#include "frontend/ir/primitive.h"
#include "frontend/lox/operations.h"

#include <algorithm>
#include <array>

namespace ingot::lox {
namespace {

using ir::Primitive;
using ir::ValueId;

constexpr int64_t kByteValues = 256;

/// The kinds of value that a program can have, as `type` names them.
constexpr std::pair<KindSet, std::string_view> kTypeNames[] = {
    {Kind::Nil, "nil"},       {kBooleans, "boolean"}, {Kind::Float, "number"},
    {Kind::String, "string"}, {Kind::Class, "class"}, {Kind::Instance, "instance"},
    {Kind::List, "list"},     {Kind::Dict, "dict"},   {kCallables, "function"},
};

/// Builds the body of a native. Its checks give messages that name the native and the argument.
class Body : public Operations {
public:
  using Operations::Operations;

  /// The argument, checked to be of one of the kinds.
  ValueId argument(size_t position, KindSet kinds) {
    if (kinds == KindSet::all())
      return parameter(position);
    std::string alternatives;
    for (auto [named, name] : kTypeNames) {
      if (kinds.contains(named))
        alternatives += (alternatives.empty() ? "a " : " or a ") + std::string(name);
    }
    return check(parameter(position), kinds, mustBe(position, alternatives));
  }

  /// The argument as a fixnum, checked to be whole and from 0 up to but not including `limit`.
  ValueId index(size_t position, ValueId limit, std::string_view description) {
    ValueId whole = primitive(Primitive::FloatToIndex, {argument(position, Kind::Float)});
    require(primitive(Primitive::FixnumInBounds, {whole, limit}), mustBe(position, description));
    return whole;
  }

  ValueId byte(size_t position) {
    return index(position, fixnum(kByteValues), "a whole number from 0 to 255");
  }

  ValueId listIndex(size_t position, ValueId list) {
    return index(position, primitive(Primitive::ListLength, {list}), "an index within the list");
  }

  ValueId key(size_t position) {
    ValueId value = parameter(position);
    require(primitive(Primitive::Equal, {value, value}), mustBe(position, "a key other than NaN"));
    return value;
  }

  void requireNonEmpty(size_t position, ValueId length, std::string_view noun) {
    require(primitive(Primitive::FixnumLess, {fixnum(0), length}),
            mustBe(position, "a " + std::string(noun) + " that is not empty"));
  }

  /// If the value is of one of the kinds, returns what `answer` makes of it.
  template <typename Answer>
  void returnWhen(ValueId value, KindSet kinds, Answer answer) {
    whenIs(value, kinds, [&](ValueId narrowed) { ret(answer(narrowed)); });
  }

  /// Applies a primitive, and gives its result as a Lox value.
  ValueId result(Primitive which, const ir::ValueList& arguments) {
    const ir::PrimitiveInfo& info = ir::infoOf(which);
    ValueId value = primitive(which, arguments);
    if (info.isVoid)
      return nil();
    if (info.result.type.is(Kind::Fixnum))
      return primitive(Primitive::FixnumToFloat, {value});
    if (!info.result.type.mayBe(Kind::Absent))
      return value;
    returnWhen(value, Kind::Absent, [this](ValueId) { return nil(); });
    return narrow(value, ir::Type::anyBut(Kind::Absent));
  }

private:
  std::string mustBe(size_t position, std::string_view description) {
    return "Argument " + std::to_string(position + 1) + " of '" + module()[function()].name +
           "' must be " + std::string(description) + ".";
  }
};

/// A native that checks its arguments against the parameters of one primitive, and applies it.
template <Primitive Which>
ValueId wrap(Body& body) {
  std::vector<ValueId> arguments;
  for (const ir::OperandType& parameter : ir::infoOf(Which).parameters)
    arguments.push_back(body.argument(arguments.size(), parameter.type.kinds()));
  return body.result(Which, arguments);
}

ValueId chr(Body& body) {
  return body.result(Primitive::StringOfByte, {body.byte(0)});
}

ValueId exit(Body& body) {
  body.primitive(Primitive::Exit, {body.byte(0)});
  return {};
}

ValueId type(Body& body) {
  for (auto [kinds, name] : kTypeNames) {
    ValueId answer = body.string(name);
    body.returnWhen(body.parameter(0), kinds, [answer](ValueId) { return answer; });
  }
  return {};
}

ValueId len(Body& body) {
  ValueId sized = body.argument(0, {Kind::String, Kind::List, Kind::Dict});
  body.returnWhen(sized, Kind::List,
                  [&](ValueId list) { return body.result(Primitive::ListLength, {list}); });
  body.returnWhen(sized, Kind::Dict,
                  [&](ValueId dict) { return body.result(Primitive::DictLength, {dict}); });
  return body.result(Primitive::StringLength, {body.narrow(sized, Kind::String)});
}

ValueId substring(Body& body) {
  ValueId string = body.argument(0, Kind::String);
  ValueId length = body.primitive(Primitive::StringLength, {string});
  ValueId to =
      body.index(2, body.successor(length), "a whole number from 0 to the string's length");
  ValueId from = body.index(1, body.successor(to), "a whole number from 0 to argument 3");
  return body.result(Primitive::StringSlice, {string, from, to});
}

ValueId ord(Body& body) {
  ValueId string = body.argument(0, Kind::String);
  body.requireNonEmpty(0, body.primitive(Primitive::StringLength, {string}), "string");
  return body.result(Primitive::StringByte, {string, body.fixnum(0)});
}

ValueId pop(Body& body) {
  ValueId list = body.argument(0, Kind::List);
  body.requireNonEmpty(0, body.primitive(Primitive::ListLength, {list}), "list");
  return body.result(Primitive::ListPop, {list});
}

ValueId has(Body& body) {
  ValueId found = body.primitive(Primitive::DictGet, {body.argument(0, Kind::Dict), body.key(1)});
  return body.is(found, ir::Type::anyBut(Kind::Absent));
}

ValueId remove(Body& body) {
  return body.result(Primitive::DictDelete, {body.argument(0, Kind::Dict), body.key(1)});
}

ValueId get(Body& body) {
  ValueId collection = body.argument(0, {Kind::List, Kind::Dict});
  body.returnWhen(collection, Kind::List, [&](ValueId list) {
    return body.result(Primitive::ListGet, {list, body.listIndex(1, list)});
  });
  return body.result(Primitive::DictGet, {body.narrow(collection, Kind::Dict), body.key(1)});
}

ValueId set(Body& body) {
  ValueId collection = body.argument(0, {Kind::List, Kind::Dict});
  body.returnWhen(collection, Kind::List, [&](ValueId list) {
    return body.result(Primitive::ListSet, {list, body.listIndex(1, list), body.parameter(2)});
  });
  return body.result(Primitive::DictSet,
                     {body.narrow(collection, Kind::Dict), body.key(1), body.parameter(2)});
}

struct Native {
  std::string_view name;
  /// Empty after the last.
  std::array<std::string_view, 3> parameters;
  /// Gives the result, or none if the end of the body cannot be reached.
  ValueId (*build)(Body&);
};

constexpr Native kNatives[] = {
    {"clock", {}, wrap<Primitive::WallClock>},
    {"args", {}, wrap<Primitive::ArgumentList>},
    {"exit", {"status"}, exit},

    {"getc", {}, wrap<Primitive::InputByte>},
    {"readLine", {}, wrap<Primitive::InputLine>},
    {"write", {"value"}, wrap<Primitive::Print>},
    {"print_error", {"value"}, wrap<Primitive::PrintErrorLine>},
    {"readFile", {"path"}, wrap<Primitive::FileContents>},
    {"writeFile", {"path", "text"}, wrap<Primitive::ReplaceFile>},

    {"type", {"value"}, type},
    {"str", {"value"}, wrap<Primitive::PrintedForm>},
    {"num", {"text"}, wrap<Primitive::StringToFloat>},
    {"len", {"value"}, len},

    {"chr", {"byte"}, chr},
    {"ord", {"text"}, ord},
    {"substring", {"text", "from", "to"}, substring},
    {"indexOf", {"text", "part"}, wrap<Primitive::StringFind>},
    {"split", {"text", "separator"}, wrap<Primitive::StringSplit>},
    {"join", {"list", "separator"}, wrap<Primitive::JoinPrintedForms>},

    {"floor", {"x"}, wrap<Primitive::FloatFloor>},
    {"ceil", {"x"}, wrap<Primitive::FloatCeiling>},
    {"abs", {"x"}, wrap<Primitive::FloatAbs>},
    {"sqrt", {"x"}, wrap<Primitive::FloatSqrt>},
    {"exp", {"x"}, wrap<Primitive::FloatExp>},
    {"log", {"x"}, wrap<Primitive::FloatLog>},
    {"sin", {"x"}, wrap<Primitive::FloatSin>},
    {"cos", {"x"}, wrap<Primitive::FloatCos>},
    {"pow", {"x", "y"}, wrap<Primitive::FloatPower>},
    {"mod", {"x", "y"}, wrap<Primitive::FloatRemainder>},

    {"list", {}, wrap<Primitive::ListNew>},
    {"append", {"list", "value"}, wrap<Primitive::ListAppend>},
    {"pop", {"list"}, pop},
    {"dict", {}, wrap<Primitive::DictNew>},
    {"has", {"dict", "key"}, has},
    {"delete", {"dict", "key"}, remove},
    {"keys", {"dict"}, wrap<Primitive::DictKeys>},
    {"get", {"collection", "key"}, get},
    {"set", {"collection", "key", "value"}, set},
};

const Native* findNative(std::string_view name) {
  const Native* native = std::ranges::find(kNatives, name, &Native::name);
  return native != std::end(kNatives) ? native : nullptr;
}

} // namespace

bool isNative(std::string_view name) {
  return findNative(name) != nullptr;
}

std::vector<std::string_view> nativeNames() {
  std::vector<std::string_view> names;
  for (const Native& native : kNatives)
    names.push_back(native.name);
  return names;
}

ir::FunctionId addNative(std::string_view name, ir::Module& module) {
  const Native& native = *findNative(name);
  auto arity =
      static_cast<uint32_t>(std::ranges::find(native.parameters, "") - native.parameters.begin());
  ir::FunctionId function = module.addFunction({.name = std::string(name),
                                                .printedForm = "<native fn>",
                                                .arity = {.required = arity},
                                                .isLibrary = true,
                                                .hasIdentity = true,
                                                .prefersInlining = true});
  Body body(module, function);
  for (size_t i = 0; i < arity; ++i)
    body.name(body.parameter(i), native.parameters[i]);
  if (ValueId result = native.build(body))
    body.ret(result);
  else
    body.unreachable();
  return function;
}

} // namespace ingot::lox
