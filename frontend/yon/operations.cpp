#include "frontend/yon/operations.h"

namespace ingot::yon {
namespace {

constexpr KindSet kFuncs = {Kind::Function, Kind::Record};

using Values = std::span<const ValueId>;

ir::LayoutId addFuncLayout(ir::Module& module, std::string name, std::array<std::string, 2> parts) {
  return module.addLayout(Kind::Record, std::move(name), "", parts);
}

ValueId listCodePoints(Operations& code, Values arguments) {
  const ValueId string = code.narrow(arguments[0], Kind::String);
  const ValueId list = code.primitive(Primitive::ListNew, {});
  code.forRange(code.fixnum(0), code.lengthOf(string), [&](ValueId index) {
    const ValueId codePoint = code.primitive(Primitive::CodePointAt, {string, index});
    code.primitive(Primitive::ListAppend,
                   {list, code.primitive(Primitive::FixnumToFloat, {codePoint})});
  });
  return list;
}

ValueId listEntries(Operations& code, Values arguments) {
  const ValueId dict = code.narrow(arguments[0], Kind::Dict);
  const ValueId list = code.primitive(Primitive::ListNew, {});
  code.forItems(code.primitive(Primitive::DictKeys, {dict}), [&](ValueId key) {
    const ValueId value = code.valueIn(code.primitive(Primitive::DictGet, {dict, key}));
    code.primitive(Primitive::ListAppend, {list, code.keyOf(dict, key)});
    code.primitive(Primitive::ListAppend, {list, value});
  });
  return list;
}

} // namespace

Library::Library(ir::Module& module)
    : module(module), curried(addFuncLayout(module, "curried", {"value", "func"})),
      composed(addFuncLayout(module, "composed", {"first", "second"})) {}

std::string Operations::needs(std::string_view what) const {
  return "'" + std::string(word_) + "' needs " + std::string(what);
}

// Control.

void Operations::forItems(ValueId list, const std::function<void(ValueId)>& body) {
  forRange(fixnum(0), primitive(Primitive::ListLength, {list}),
           [&](ValueId index) { body(primitive(Primitive::ListGet, {list, index})); });
}

ValueId Operations::callHelper(const std::string& name, Values arguments, const Helper& build) {
  const auto define = [&](ir::FunctionId helper) {
    module()[helper].prefersInlining = true;
    Operations code(*library_, helper);
    code.setWord(word_);
    const ValueId result = build(code, ir::ValueList(module().parametersOf(helper)));
    code.ret(result ? result : nil());
  };
  return call(library_->definitions.helper(name, arguments.size(), define), arguments);
}

// Checks.

ValueId Operations::need(ValueId value, KindSet kinds, std::string_view what) {
  return expect(value, kinds, needs(what));
}

ValueId Operations::expectSequence(ValueId value) {
  return need(value, {Kind::List, Kind::String}, "an array or a string");
}

ValueId Operations::expectFunc(ValueId value) {
  return need(value, kFuncs, "a func");
}

ValueId Operations::expectIndex(ValueId value, ValueId limit, std::string_view what) {
  const ValueId index = primitive(Primitive::FloatToIndex, {need(value, Kind::Float, what)});
  require(primitive(Primitive::FixnumInBounds, {index, limit}), needs(what));
  return index;
}

ValueId Operations::falseIfAbsent(ValueId value) {
  return match(value, Kind::Absent, [&](ValueId) { return boolean(false); }, std::identity());
}

// Sequences.

ValueId Operations::lengthOf(ValueId sequence) {
  return match(
      sequence, Kind::List, [&](ValueId list) { return primitive(Primitive::ListLength, {list}); },
      [&](ValueId string) { return primitive(Primitive::CodePointCount, {string}); });
}

ValueId Operations::itemsOf(ValueId collection) {
  const ValueId list = match(collection, Kind::List, std::identity(), [&](ValueId other) {
    return match(
        other, Kind::String,
        [&](ValueId string) {
          return callHelper("list code points", {&string, 1}, listCodePoints);
        },
        [&](ValueId dict) { return callHelper("list entries", {&dict, 1}, listEntries); });
  });
  return narrow(list, Kind::List);
}

ValueId Operations::copyOf(ValueId list) {
  const ValueId copy = primitive(Primitive::ListNew, {});
  forItems(list, [&](ValueId item) { primitive(Primitive::ListAppend, {copy, item}); });
  return copy;
}

ValueId Operations::like(ValueId model, ValueId list) {
  return match(
      model, Kind::List, [&](ValueId) { return list; }, [&](ValueId) { return stringOf(list); });
}

ValueId Operations::stringOf(ValueId list) {
  return need(primitive(Primitive::StringOfCodePoints, {list}), Kind::String,
              "code points to make a string");
}

// Dicts.

ValueId Operations::plainKey(ValueId key) {
  if (const ir::Constant* name = module().asConstant(key); name && name->kind == Kind::Symbol)
    return string(name->bytes);
  return match(
      need(key, {Kind::Float, Kind::String, Kind::Symbol}, "a number, string or name as a key"),
      Kind::Symbol, [&](ValueId name) { return primitive(Primitive::PlainForm, {name}); },
      std::identity());
}

ValueId Operations::newPlainKey(ValueId key) {
  const ValueId plain = plainKey(key);
  if (!module().asConstant(plain)) // No literal is NaN.
    require(primitive(Primitive::Equal, {plain, plain}), needs("a key other than NaN"));
  return plain;
}

ValueId Operations::valueIn(ValueId entry) {
  return match(entry, Kind::Pair, [&](ValueId pair) { return cdr(pair); }, std::identity());
}

ValueId Operations::keyOf(ValueId dict, ValueId plainKey) {
  return match(
      primitive(Primitive::DictGet, {dict, plainKey}), Kind::Pair,
      [&](ValueId pair) { return narrow(car(pair), Kind::Symbol); },
      [&](ValueId) { return plainKey; });
}

// An entry keeps the key that it was made with, be that a name or a string.
void Operations::setAt(ValueId dict, ValueId key, ValueId value) {
  const ValueId plain = newPlainKey(key);
  const auto replace = [&](ValueId pair) {
    store(module().cdrField(), pair, value);
    return ValueId();
  };
  const auto put = [&](ValueId old) {
    const auto asItIs = [&](ValueId) { return value; };
    const auto underName = [&](ValueId name) {
      const auto withName = [&](ValueId) { return cons(name, value); };
      return match(old, Kind::Absent, withName, asItIs);
    };
    primitive(Primitive::DictSet, {dict, plain, match(key, Kind::Symbol, underName, asItIs)});
    return ValueId();
  };
  match(primitive(Primitive::DictGet, {dict, plain}), Kind::Pair, replace, put);
}

ValueId Operations::makeDict(Values items) {
  const ValueId dict = primitive(Primitive::DictNew, {});
  std::map<ValueId, ValueId> firstKeys;
  for (size_t i = 0; i < items.size(); i += 2) {
    const ValueId plain = plainKey(items[i]);
    const ValueId key = firstKeys.try_emplace(plain, items[i]).first->second;
    const ValueId value = items[i + 1];
    primitive(Primitive::DictSet, {dict, plain, key == plain ? value : cons(key, value)});
  }
  return dict;
}

// The real stack.

ValueId Operations::realStack() {
  return narrow(getGlobal(library_->definitions.global(kStackGlobal)), Kind::List);
}

ValueId Operations::popReal() {
  return callHelper("pop value", {}, [](Operations& code, Values) {
    const ValueId stack = code.realStack();
    return code.choose(
        code.primitive(Primitive::FixnumLess, {code.fixnum(0), code.lengthOf(stack)}),
        [&] { return code.primitive(Primitive::ListPop, {stack}); },
        [&] { return code.module().absent(); });
  });
}

void Operations::pushReal(ValueId value) {
  callHelper("push value", {&value, 1}, [](Operations& code, Values arguments) {
    return code.match(arguments[0], Kind::Absent, std::identity(), [&](ValueId present) {
      code.primitive(Primitive::ListAppend, {code.realStack(), present});
      return code.module().absent();
    });
  });
}

ValueId Operations::partOf(ValueId func, ir::LayoutId layout, size_t index) {
  const ir::Type type = module().typeOf(layout);
  return load(module()[layout].fields[index],
              type.contains(module()[func].type) ? func : narrow(func, type));
}

void Operations::callFunc(ValueId func) {
  const auto callRecord = [](Operations& code, Values arguments) {
    const ValueId record = arguments[0];
    const Library& library = code.library();
    return code.choose(
        code.is(record, code.module().typeOf(library.curried)),
        [&] {
          code.pushReal(code.partOf(record, library.curried, 0));
          code.callFunc(code.partOf(record, library.curried, 1));
          return ValueId();
        },
        [&] {
          code.callFunc(code.partOf(record, library.composed, 0));
          code.callFunc(code.partOf(record, library.composed, 1));
          return ValueId();
        });
  };
  match(
      func, Kind::Function, [&](ValueId closure) { return call(closure, {}); },
      [&](ValueId record) { return callHelper("call record", {&record, 1}, callRecord); });
}

void Operations::runWord(ValueId value) {
  callHelper("run word", {&value, 1}, [](Operations& code, Values arguments) {
    const auto call = [&](ValueId func) {
      code.callFunc(func);
      return ValueId();
    };
    const auto push = [&](ValueId data) {
      code.pushReal(data);
      return ValueId();
    };
    const auto drop = [](ValueId) { return ValueId(); };
    return code.match(arguments[0], kFuncs, call,
                      [&](ValueId other) { return code.match(other, Kind::Nil, drop, push); });
  });
}

} // namespace ingot::yon
