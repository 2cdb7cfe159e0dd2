// What refers to the heap from outside it, beside the stack.
#pragma once

#include "runtime/abi/entry_points.h"
#include "runtime/gc/buffer.h"
#include "runtime/gc/layout.h"
#include "runtime/os/world.h"

namespace ingot::gc {

extern Buffer<Value*> registeredRoots;

/// Calls `visit` with each root that is written without the barrier.
void forEachRoot(auto visit) {
  for (Value* global : std::span(ingot_program.globals, ingot_program.globalCount))
    visit(*global);
  for (Value* root : registeredRoots)
    visit(*root);
  visit(runtime::process.finalCall);
  visit(runtime::process.errorHandler);
  runtime::world::forEachThread([&](abi::Thread& each) {
    visit(each.resumingCall);
    visit(each.body);
    visit(each.state);
    for (size_t index = abi::kRegisterArguments; index < each.liveArgumentCount; ++index)
      visit(each.arguments[index - abi::kRegisterArguments]);
  });
}

/// The program's constant pairs and vectors. Their cards are never cleaned, so those that are clean
/// hold no pointer into the heap, other than to a fixed object.
inline Range staticData() {
  const Address begin = addressOf(ingot_program.staticData);
  return {begin, begin + (ingot_program.staticDataWords * kWordSize)};
}

/// Where an object is after a trace, or 0 if it is dead.
Address survivorOf(Address object);

/// After a trace, runs the finalizers of the objects that it did not reach.
void runFinalizers(bool isFull);

} // namespace ingot::gc
