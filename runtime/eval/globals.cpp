#include "runtime/eval/globals.h"

#include "runtime/abi/primitives.h"
#include "runtime/eval/watches.h"
#include "runtime/gc/weak_table.h"
#include "runtime/objects/calls.h"
#include "runtime/objects/strings.h"

namespace ingot::eval {
namespace {

using abi::Value;

/// The cdr of each is its name, and the entry's word is the hash of that.
constinit gc::WeakTable namedGlobals(gc::WeakTable::Key::Word);
/// Changes every hash.
uint64_t timesForgotten = 0;

/// A list of those that last for good.
Value& lastingGlobals() {
  static Value list = abi::kAbsent;
  if (list == abi::kAbsent) {
    list = abi::kEmptyList;
    gc::addRoot(&list);
  }
  return list;
}

uint64_t hashOfName(std::string_view name) {
  return std::hash<std::string_view>()(name) + timesForgotten;
}

const gc::WeakTable::Entry* findGlobal(std::string_view name) {
  return namedGlobals.find(hashOfName(name), [name](const gc::WeakTable::Entry& entry) {
    return abi::bytesOf(entry.object.as<abi::Pair>()->cdr) == name;
  });
}

void nameGlobal(Value global, Value name) {
  gc::store(global.as<abi::Pair>()->cdr, name);
  namedGlobals.add(global, hashOfName(abi::bytesOf(name)));
}

} // namespace

Value newGlobal() {
  return gc::fix(runtime::prepend(abi::kAbsent, abi::kAbsent));
}

Value namedGlobal(std::string_view name, Lifetime lifetime) {
  if (const gc::WeakTable::Entry* known = findGlobal(name))
    return known->object;
  const Value global = newGlobal();
  nameGlobal(global, runtime::makeString(name));
  if (lifetime == Lifetime::ForGood)
    lastingGlobals() = runtime::prepend(global, lastingGlobals());
  return global;
}

bool hasGlobal(std::string_view name) {
  return findGlobal(name) != nullptr;
}

void forgetNamedGlobals() {
  ++timesForgotten;
  lastingGlobals() = abi::kEmptyList;
}

extern "C" void ingot_publish_value(Value name, Value value) {
  gc::store(namedGlobal(abi::bytesOf(name)).as<abi::Pair>()->car, value);
}

extern "C" void ingot_publish_box(Value name, Value box) {
  noteWatchOf(box);
  nameGlobal(box, name);
}

} // namespace ingot::eval
