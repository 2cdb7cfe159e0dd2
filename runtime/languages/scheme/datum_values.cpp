#include "runtime/languages/scheme/datum_values.h"

#include "runtime/abi/primitives.h"
#include "runtime/numbers/numbers.h"
#include "runtime/objects/arrays.h"
#include "runtime/objects/calls.h"
#include "runtime/objects/storage.h"
#include "runtime/objects/strings.h"
#include "runtime/text/symbols.h"
#include "runtime/text/utf8.h"

namespace ingot::runtime {
namespace {

using abi::Value;
using reader::Datum;
using reader::DatumId;
using reader::DatumKind;

/// An atom, or a list or a vector whose items are yet to be filled in.
Value makeShell(const Datum& datum) {
  switch (datum.kind) {
  case DatumKind::Boolean:
    return Value::boolean(datum.scalar != 0);
  case DatumKind::Character:
    return Value::character(datum.scalar);
  case DatumKind::Singleton:
    return datum.isEof() ? abi::kEof : abi::kNil;
  case DatumKind::Number:
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): the lexer has parsed it before.
    return makeNumber(*reader::parseNumber(datum.text));
  case DatumKind::String:
    return decodeText(datum.text);
  case DatumKind::Symbol:
    return intern(datum.text);
  case DatumKind::Bytevector:
    return datum.isNumberVector()
               ? abi::ingot_number_vector_new(datum.scalar, makeBytevector(datum.text))
               : makeBytevector(datum.text);
  case DatumKind::Vector:
    return abi::ingot_vector_new(std::ssize(datum.items), abi::kFalse);
  case DatumKind::List:
    break;
  }
  Value list = abi::kEmptyList;
  for (size_t count = 0; count < datum.items.size(); ++count)
    list = prepend(abi::kFalse, list);
  return list;
}

void fillShell(Value shell, const Datum& datum, const Value* shells) {
  if (datum.kind == DatumKind::Vector) {
    Value* slot = shell.as<abi::Vector>()->items();
    for (const DatumId item : datum.items)
      gc::store(*slot++, shells[item.index]);
  } else if (datum.kind == DatumKind::List) {
    Value* rest = &shell;
    for (const DatumId item : datum.items) {
      auto* pair = rest->as<abi::Pair>();
      gc::store(pair->car, shells[item.index]);
      rest = &pair->cdr;
    }
    if (datum.tail)
      gc::store(*rest, shells[datum.tail.index]);
  }
}

} // namespace

Value valueOfAtom(const Datum& atom) {
  return makeShell(atom);
}

/// Two flat passes serve for data of any depth, shared or cyclic.
Value valueOfDatum(const reader::Data& data, DatumId root, Value (*keptValue)(uint32_t)) {
  const Value shells = makeStorage(data.size());
  for (const DatumId id : data.ids()) {
    const Value shell = data[id].kept ? keptValue(*data[id].kept) : makeShell(data[id]);
    gc::store(shells.as<Storage>()->items()[id.index], shell);
  }
  const Value* items = shells.as<Storage>()->items();
  for (const DatumId id : data.ids())
    fillShell(items[id.index], data[id], items);
  return items[root.index];
}

} // namespace ingot::runtime
