#include "runtime/gc/roots.h"

#include "runtime/gc/space.h"

namespace ingot::gc {
namespace {

struct Finalizer {
  Address object;
  void (*finalize)(void*);
  void* resource;
};

/// Those of old objects come first.
constinit Buffer<Finalizer> finalizers;
size_t oldFinalizerCount;

} // namespace

constinit Buffer<Value*> registeredRoots;

void addRoot(Value* root) {
  const HeapTurn turn;
  registeredRoots.push(root);
}

void rememberRange(const Value* first, size_t count) {
  if (count != 0)
    std::fill(&cardOf(addressOf(first)), &cardOf(addressOf(first + count - 1)) + 1, Card::Dirty);
}

void addFinalizer(Value object, void (*finalize)(void*), void* resource) {
  const HeapTurn turn;
  if (isInHeap(object))
    finalizers.push({object.address(), finalize, resource});
}

Address survivorOf(Address object) {
  if (Marks::test(object))
    return object;
  const bool hasMoved = !isPairAt(object) && headerAt(object).format() == Format::Forwarded;
  return hasMoved ? headerAt(object).length() : 0;
}

void runFinalizers(bool isFull) {
  size_t kept = isFull ? 0 : oldFinalizerCount;
  for (Finalizer finalizer : finalizers.from(kept)) {
    finalizer.object = survivorOf(finalizer.object);
    if (finalizer.object != 0)
      finalizers[kept++] = finalizer;
    else
      finalizer.finalize(finalizer.resource);
  }
  finalizers.truncate(kept);
  oldFinalizerCount = kept;
}

} // namespace ingot::gc
