#include "runtime/eval/globals.h"

#include "runtime/abi/primitives.h"
#include "runtime/eval/watches.h"
#include "runtime/gc/heap.h"

#include <string>
#include <unordered_map>

namespace ingot::eval {
namespace {

using abi::Value;

std::unordered_map<std::string, Value*>& globalsByName() {
  [[clang::no_destroy]] static std::unordered_map<std::string, Value*> globals;
  return globals;
}

} // namespace

Value* newGlobal() {
  auto* global = new Value(abi::kAbsent);
  gc::addRoot(global);
  return global;
}

Value* namedGlobal(std::string_view name) {
  Value*& global = globalsByName()[std::string(name)];
  if (global == nullptr)
    global = newGlobal();
  return global;
}

bool hasGlobal(std::string_view name) {
  return globalsByName().contains(std::string(name));
}

void forgetNamedGlobals() {
  for (const auto& [name, global] : globalsByName())
    *global = abi::kAbsent;
  globalsByName().clear();
}

extern "C" void ingot_publish_value(Value name, Value value) {
  *namedGlobal(abi::bytesOf(name)) = value;
}

extern "C" void ingot_publish_box(Value name, Value box) {
  noteWatchOf(box);
  // As a root, it can be written without the barrier, like any other global.
  Value* global = &box.as<abi::Pair>()->car;
  gc::addRoot(global);
  globalsByName()[std::string(abi::bytesOf(name))] = global;
}

} // namespace ingot::eval
