#include "frontend/yon/builtins.h"

#include "frontend/yon/operations.h"

namespace ingot::yon {
namespace {

constexpr int64_t kStatusCount = 256;
constexpr std::string_view kIndex = "a whole index within the sequence";

ValueId toNumber(Operations& code, ValueId fixnum) {
  return code.primitive(Primitive::FixnumToFloat, {fixnum});
}

void appendTo(Operations& code, ValueId list, ValueId item) {
  code.primitive(Primitive::ListAppend, {list, item});
}

template <Kind Which>
ValueId singleton(Operations& code, Inputs /*unused*/) {
  return code.module().singleton(Which);
}

/// Checks the inputs against the parameters of a primitive, which are numbers or strings, and
/// applies it. A fixnum becomes a number, and absent becomes false.
template <Primitive Which>
ValueId wrap(Operations& code, Inputs in) {
  const ir::PrimitiveInfo& info = ir::infoOf(Which);
  std::vector<ValueId> arguments;
  for (const ValueId input : in) {
    const ir::Type& type = info.parameters[arguments.size()].type;
    if (type.is(Kind::Float))
      arguments.push_back(
          code.need(input, Kind::Float, in.size() > 1 ? "two numbers" : "a number"));
    else
      arguments.push_back(type.is(Kind::String) ? code.expectString(input) : input);
  }
  const ValueId result = code.primitive(Which, arguments);
  return info.result.type.is(Kind::Fixnum) ? toNumber(code, result) : code.falseIfAbsent(result);
}

// Arithmetic, comparison and logic.

ValueId truncatedQuotient(Operations& code, Inputs in) {
  return code.primitive(Primitive::FloatTruncate, {wrap<Primitive::FloatDivide>(code, in)});
}

template <bool IsMaximum>
ValueId extreme(Operations& code, Inputs in) {
  const ValueId x = code.need(in[0], Kind::Float, "two numbers");
  const ValueId y = code.need(in[1], Kind::Float, "two numbers");
  const ValueId prefersY =
      code.primitive(Primitive::FloatLess, {IsMaximum ? x : y, IsMaximum ? y : x});
  return code.choose(prefersY, [&] { return y; }, [&] { return x; });
}

ValueId equal(Operations& code, Inputs in) {
  constexpr KindSet kWithContents = {Kind::String, Kind::Symbol, Kind::List, Kind::Dict};
  const auto compareBy = [&](Primitive which) {
    return [&code, in, which](ValueId) { return code.primitive(which, {in[0], in[1]}); };
  };
  if (!code.module()[in[1]].type.mayBe(kWithContents))
    return code.primitive(Primitive::Equal, {in[0], in[1]});
  return code.narrow(code.match(in[0], kWithContents, compareBy(Primitive::ContentsEqual),
                                compareBy(Primitive::Equal)),
                     kBooleans);
}

ValueId unequal(Operations& code, Inputs in) {
  return code.is(equal(code, in), Kind::False);
}

enum class Order : uint8_t { Less, Greater, LessOrEqual, GreaterOrEqual };

template <Order Which>
ValueId compare(Operations& code, Inputs in) {
  constexpr bool kIsStrict = Which == Order::Less || Which == Order::Greater;
  constexpr bool kIsReversed = Which == Order::Greater || Which == Order::GreaterOrEqual;
  const ValueId low = in[kIsReversed ? 1 : 0];
  const ValueId high = in[kIsReversed ? 0 : 1];
  const auto need = [&](ValueId value, Kind kind) {
    return code.need(value, kind, "two numbers or two strings");
  };
  const auto asNumbers = [&](ValueId) {
    return code.primitive(kIsStrict ? Primitive::FloatLess : Primitive::FloatLessOrEqual,
                          {need(low, Kind::Float), need(high, Kind::Float)});
  };
  const auto asStrings = [&](ValueId) {
    const ValueId first = need(low, Kind::String);
    const ValueId second = need(high, Kind::String);
    if (kIsStrict)
      return code.primitive(Primitive::StringLess, {first, second});
    return code.is(code.primitive(Primitive::StringLess, {second, first}), Kind::False);
  };
  return code.match(in[1], Kind::Float, asNumbers, asStrings);
}

ValueId negation(Operations& code, Inputs in) {
  return code.is(code.expectBool(in[0]), Kind::False);
}

template <bool IsAnd>
ValueId connective(Operations& code, Inputs in) {
  const ValueId x = code.need(in[0], kBooleans, "two bools");
  const ValueId y = code.need(in[1], kBooleans, "two bools");
  return code.choose(x, [&] { return IsAnd ? y : x; }, [&] { return IsAnd ? x : y; });
}

// Sequences.

ValueId itemAt(Operations& code, ValueId value, ValueId index, std::string_view what) {
  const auto within = [&](ValueId sequence) {
    return code.expectIndex(index, code.lengthOf(sequence), what);
  };
  return code.match(
      code.expectSequence(value), Kind::List,
      [&](ValueId list) { return code.primitive(Primitive::ListGet, {list, within(list)}); },
      [&](ValueId string) {
        return toNumber(code, code.primitive(Primitive::CodePointAt, {string, within(string)}));
      });
}

ValueId nth(Operations& code, Inputs in) {
  return itemAt(code, in[1], in[0], kIndex);
}

ValueId first(Operations& code, Inputs in) {
  return itemAt(code, in[0], code.module().floating(0), "a sequence that is not empty");
}

ValueId length(Operations& code, Inputs in) {
  return toNumber(code, code.lengthOf(code.expectSequence(in[0])));
}

ValueId toArray(Operations& code, Inputs in) {
  return code.match(
      code.expectSequence(in[0]), Kind::List, [&](ValueId list) { return code.copyOf(list); },
      [&](ValueId string) { return code.itemsOf(string); });
}

ValueId toString(Operations& code, Inputs in) {
  return code.match(
      code.expectSequence(in[0]), Kind::List, [&](ValueId list) { return code.stringOf(list); },
      std::identity());
}

ValueId append(Operations& code, Inputs in) {
  const ValueId front = code.expectSequence(in[0]);
  const ValueId back = code.expectSequence(in[1]);
  const auto ofArray = [&](ValueId list) {
    const ValueId all = code.copyOf(list);
    code.forItems(code.itemsOf(back), [&](ValueId item) { appendTo(code, all, item); });
    return all;
  };
  const auto ofString = [&](ValueId string) {
    return code.primitive(Primitive::StringConcatenate, {string, toString(code, {&back, 1})});
  };
  return code.match(front, Kind::List, ofArray, ofString);
}

ValueId subsequence(Operations& code, Inputs in) {
  constexpr std::string_view kRange = "whole indices, in order and within the sequence";
  const ValueId sequence = code.expectSequence(in[2]);
  const ValueId to = code.expectIndex(in[1], code.successor(code.lengthOf(sequence)), kRange);
  const ValueId from = code.expectIndex(in[0], code.successor(to), kRange);
  const auto ofArray = [&](ValueId list) {
    const ValueId part = code.primitive(Primitive::ListNew, {});
    code.forRange(from, to, [&](ValueId index) {
      appendTo(code, part, code.primitive(Primitive::ListGet, {list, index}));
    });
    return part;
  };
  const auto ofString = [&](ValueId string) {
    return code.primitive(Primitive::StringSlice,
                          {string, code.primitive(Primitive::CodePointOffset, {string, from}),
                           code.primitive(Primitive::CodePointOffset, {string, to})});
  };
  return code.match(sequence, Kind::List, ofArray, ofString);
}

ValueId reversed(Operations& code, ValueId list) {
  const ValueId result = code.primitive(Primitive::ListNew, {});
  const ValueId count = code.lengthOf(list);
  code.forRange(code.fixnum(0), count, [&](ValueId index) {
    const ValueId mirrored =
        code.primitive(Primitive::FixnumSubtract, {count, code.successor(index)});
    appendTo(code, result, code.primitive(Primitive::ListGet, {list, mirrored}));
  });
  return result;
}

ValueId reverse(Operations& code, Inputs in) {
  const ValueId sequence = code.expectSequence(in[0]);
  return code.like(sequence, reversed(code, code.itemsOf(sequence)));
}

ValueId sort(Operations& code, Inputs in) {
  const ValueId items = toArray(code, in);
  code.require(code.primitive(Primitive::ListSort, {items}),
               code.needs("items that are all numbers or all strings"));
  return code.like(in[0], items);
}

// Arrays.

/// `<array>` if there is a second input, and else `<iota>`.
ValueId newArray(Operations& code, Inputs in) {
  const ValueId count =
      code.expectIndex(in[0], code.fixnum(ir::kMaxIndex), "a whole count that is in range");
  const ValueId list = code.primitive(Primitive::ListNew, {});
  code.forRange(code.fixnum(0), count, [&](ValueId index) {
    appendTo(code, list, in.size() > 1 ? in[1] : toNumber(code, index));
  });
  return list;
}

ValueId setNth(Operations& code, Inputs in) {
  const ValueId list = code.expectArray(in[2]);
  return code.primitive(Primitive::ListSet,
                        {list, code.expectIndex(in[1], code.lengthOf(list), kIndex), in[0]});
}

ValueId push(Operations& code, Inputs in) {
  return code.primitive(Primitive::ListAppend, {code.expectArray(in[1]), in[0]});
}

ValueId pop(Operations& code, Inputs in) {
  const ValueId list = code.expectArray(in[0]);
  code.require(code.primitive(Primitive::FixnumLess, {code.fixnum(0), code.lengthOf(list)}),
               code.needs("an array that is not empty"));
  return code.primitive(Primitive::ListPop, {list});
}

ValueId join(Operations& code, Inputs in) {
  constexpr std::string_view kStrings = "an array of strings";
  const ValueId list = code.need(in[0], Kind::List, kStrings);
  code.forItems(list, [&](ValueId item) { code.need(item, Kind::String, kStrings); });
  return code.primitive(Primitive::JoinPrintedForms, {list, code.expectString(in[1])});
}

// Dicts and variables.

ValueId entryAt(Operations& code, Inputs in) {
  return code.primitive(Primitive::DictGet, {code.expectDict(in[1]), code.plainKey(in[0])});
}

ValueId at(Operations& code, Inputs in) {
  return code.falseIfAbsent(code.valueIn(entryAt(code, in)));
}

ValueId hasKey(Operations& code, Inputs in) {
  return code.is(entryAt(code, in), ir::Type::anyBut(Kind::Absent));
}

ValueId setAt(Operations& code, Inputs in) {
  code.setAt(code.expectDict(in[2]), in[1], in[0]);
  return {};
}

ValueId keys(Operations& code, Inputs in) {
  const ValueId dict = code.expectDict(in[0]);
  const ValueId list = code.primitive(Primitive::ListNew, {});
  code.forItems(code.primitive(Primitive::DictKeys, {dict}),
                [&](ValueId key) { appendTo(code, list, code.keyOf(dict, key)); });
  return list;
}

/// None if the variable is in the dict of variables.
ir::GlobalId globalFor(Operations& code, ValueId key) {
  const ir::Constant* constant = code.module().asConstant(key);
  if (!constant || !code.library().hasFixedVariables)
    return {};
  return code.library().definitions.global("variable " + constant->bytes);
}

ValueId variables(Operations& code) {
  return code.narrow(code.getGlobal(code.library().definitions.global(kVariablesGlobal)),
                     Kind::Dict);
}

ValueId get(Operations& code, Inputs in) {
  if (const ir::GlobalId global = globalFor(code, in[0]))
    return code.falseIfAbsent(code.getGlobal(global));
  return code.falseIfAbsent(
      code.primitive(Primitive::DictGet, {variables(code), code.plainKey(in[0])}));
}

ValueId set(Operations& code, Inputs in) {
  if (const ir::GlobalId global = globalFor(code, in[1]))
    code.setGlobal(global, in[0]);
  else
    code.primitive(Primitive::DictSet, {variables(code), code.newPlainKey(in[1]), in[0]});
  return {};
}

// The whole stack, and the outside world.

ValueId reverseStack(Operations& code, Inputs /*unused*/) {
  code.setRealStack(reversed(code, code.realStack()));
  return {};
}

ValueId collectStack(Operations& code, Inputs /*unused*/) {
  const ValueId all = code.copyOf(code.realStack());
  code.setRealStack(code.primitive(Primitive::ListNew, {}));
  return all;
}

ValueId showStack(Operations& code, Inputs /*unused*/) {
  return code.primitive(Primitive::Print,
                        {code.primitive(Primitive::StackForm, {code.realStack()})});
}

template <Primitive Output, Primitive Form>
ValueId show(Operations& code, Inputs in) {
  return code.primitive(Output, {code.primitive(Form, {in[0]})});
}

ValueId newLine(Operations& code, Inputs /*unused*/) {
  return code.primitive(Primitive::PrintLine, {code.string("")});
}

ValueId exit(Operations& code, Inputs in) {
  const ValueId status =
      code.expectIndex(in[0], code.fixnum(kStatusCount), "a whole number from 0 to 255");
  return code.primitive(Primitive::Exit, {status});
}

// The table.

constexpr Builtin shuffle(std::string_view name, uint32_t inputs, std::string_view keeps) {
  return {.name = name, .inputs = inputs, .keeps = keeps};
}

constexpr Builtin special(std::string_view name, uint32_t inputs, Action action,
                          Result result = Result::None) {
  return {.name = name, .inputs = inputs, .result = result, .action = action};
}

constexpr Builtin outlined(Builtin builtin) {
  builtin.isOutlined = true;
  return builtin;
}

constexpr Builtin wholeStack(Builtin builtin) {
  builtin.action = Action::UseWholeStack;
  return outlined(builtin);
}

constexpr Builtin variable(Builtin builtin) {
  builtin.takesVariable = true;
  return builtin;
}

constexpr Builtin psutil(Builtin builtin) {
  builtin.className = "psutil";
  return builtin;
}

constexpr Builtin value(Builtin builtin, Kind kind) {
  builtin.singleton = kind;
  return builtin;
}

using enum Result;

// clang-format off
constexpr Builtin kBuiltins[] = {
    value({"nil"}, Kind::Nil),
    value({"true",  0, Data, singleton<Kind::True>}, Kind::True),
    value({"false", 0, Data, singleton<Kind::False>}, Kind::False),
    {"defs"},
    special("def", 0, Action::Define),
    special(".v",  0, Action::ListVocabulary),

    shuffle("dup",   1, "00"),
    shuffle("drop",  1, ""),
    shuffle("over",  2, "010"),
    shuffle("swap",  2, "10"),
    shuffle("nip",   2, "1"),
    shuffle("2dup",  2, "0101"),
    shuffle("2drop", 2, ""),
    shuffle("pick",  3, "0120"),
    shuffle("rot3",  3, "120"),
    shuffle("-rot",  3, "201"),
    wholeStack({"rot", 0, None, reverseStack}),
    wholeStack({"arr", 0, Data, collectStack}),
    wholeStack({".s",  0, None, showStack}),

    {"+",     2, Data, wrap<Primitive::FloatAdd>},
    {"-",     2, Data, wrap<Primitive::FloatSubtract>},
    {"*",     2, Data, wrap<Primitive::FloatMultiply>},
    {"/",     2, Data, wrap<Primitive::FloatDivide>},
    {"mod",   2, Data, wrap<Primitive::FloatRemainder>},
    {"%",     2, Data, wrap<Primitive::FloatRemainder>},
    {"^",     2, Data, wrap<Primitive::FloatPower>},
    {"/i",    2, Data, truncatedQuotient},
    {"min",   2, Data, extreme<false>},
    {"max",   2, Data, extreme<true>},
    {"neg",   1, Data, wrap<Primitive::FloatNegate>},
    {"abs",   1, Data, wrap<Primitive::FloatAbs>},
    {"floor", 1, Data, wrap<Primitive::FloatFloor>},
    {"sqrt",  1, Data, wrap<Primitive::FloatSqrt>},

    {"=",   2, Data, equal},
    {"/=",  2, Data, unequal},
    {"<",   2, Data, compare<Order::Less>},
    {">",   2, Data, compare<Order::Greater>},
    {"<=",  2, Data, compare<Order::LessOrEqual>},
    {">=",  2, Data, compare<Order::GreaterOrEqual>},
    {"not", 1, Data, negation},
    {"and", 2, Data, connective<true>},
    {"or",  2, Data, connective<false>},

    special("curry",   2, Action::Curry),
    special("compose", 2, Action::Compose),
    special("apply",   1, Action::Apply),
    special("call",    1, Action::Call),
    special("dip",     2, Action::Dip),
    special("keep",    2, Action::Keep),
    special("bi",      3, Action::Bi),
    special("if",      3, Action::If),
    special("when",    2, Action::When),
    special("unless",  2, Action::Unless),
    special("times",   2, Action::Times),
    special("while",   2, Action::While),
    special("each",    2, Action::Each),
    special("reduce",  3, Action::Reduce),
    special("map",     2, Action::Map,    Data),
    special("filter",  2, Action::Filter, Data),

             {"length",  1, Data,     length},
             {"nth",     2, Anything, nth},
             {"first",   1, Anything, first},
    outlined({"append",  2, Data,     append}),
    outlined({"subseq",  3, Data,     subsequence}),
    outlined({"reverse", 1, Data,     reverse}),
    outlined({"sort",    1, Data,     sort}),
    outlined({">array",  1, Data,     toArray}),
             {">string", 1, Data,     toString},
             {"<array>", 2, Data,     newArray},
             {"<iota>",  1, Data,     newArray},
             {"set-nth", 3, None,     setNth},
             {"push",    2, None,     push},
             {"pop",     1, Anything, pop},

             {"split",         2, Data, wrap<Primitive::StringSplitAtAny>},
    outlined({"join",          2, Data, join}),
             {"present",       1, Data, wrap<Primitive::PlainForm>},
             {"string>number", 1, Data, wrap<Primitive::PlainFormToFloat>},

    outlined({"at",     2, Anything, at}),
    outlined({"set-at", 3, None,     setAt}),
             {"key?",   2, Data,     hasKey},
    outlined({"keys",   1, Data,     keys}),
    variable({"get",    1, Anything, get}),
    variable({"set",    2, None,     set}),

    {".",            1, None,  show<Primitive::PrintLine, Primitive::ShortForm>},
    {"printt",       1, None,  show<Primitive::PrintLine, Primitive::ShortForm>, "0"},
    {"print",        1, None,  show<Primitive::PrintLine, Primitive::PlainForm>},
    {"write",        1, None,  show<Primitive::Print, Primitive::PlainForm>},
    {"nl",           0, None,  newLine},
    {"readln",       0, Data,  wrap<Primitive::InputLine>},
    {"command-line", 0, Data,  wrap<Primitive::ArgumentList>},
    {"exit",         1, Never, exit},

    psutil({"uptime", 0, Data, wrap<Primitive::SecondsSinceBoot>}),
    psutil({"ps",     0, Data, wrap<Primitive::ProcessTable>}),
    psutil({"pid",    0, Data, wrap<Primitive::ProcessId>}),
};
// clang-format on

} // namespace

std::span<const Builtin> builtins() {
  return kBuiltins;
}

} // namespace ingot::yon
