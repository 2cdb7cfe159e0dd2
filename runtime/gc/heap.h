// Allocation and the write barrier, as the rest of the runtime sees them.
//
// The runtime's frames and registers are scanned conservatively, and an object that they point at
// or into stays where it is. So a builtin needs no handles: a local `Value`, or a pointer into an
// object, is good across any allocation. A value kept anywhere else, such as in a static or in
// memory from malloc, must be registered as a root.
#pragma once

#include "runtime/abi/object.h"
#include "runtime/abi/thread.h"

namespace ingot::gc {

using abi::thread;
using abi::Value;

/// Refills the buffer, collecting if need be, and allocates. Fails if memory has run out.
extern "C" [[gnu::cold]] void* ingot_allocate_slowly(size_t size);

// Two sizes that ask that for no object.
inline constexpr size_t kCollectOnly = 0;
inline constexpr size_t kPollOnly = 1;

/// Lets another thread halt or end this one. Whatever the others have written is read anew after
/// it.
inline void poll() {
  if ((abi::peek(thread.requests) & (abi::kStopRequest | abi::kEndRequest)) != 0) [[unlikely]]
    ingot_allocate_slowly(kPollOnly);
  std::atomic_signal_fence(std::memory_order_seq_cst);
}

/// Gives `size` bytes, a multiple of the word size, for one object. The caller fills in its header
/// and every traced word before it allocates again, and needs no barrier for that.
inline void* allocate(size_t size) {
  abi::AllocationBuffer& buffer = abi::allocationBufferOf(thread);
  char* object = buffer.next;
  if (object + size > buffer.limit) [[unlikely]]
    return ingot_allocate_slowly(size);
  buffer.next = object + size;
  return object;
}

/// An object of the size that its header gives, with only the header filled in. The collector steps
/// from one object to the next by that size, so it must never change.
template <typename T>
T* allocate(abi::Header header) {
  auto* object = static_cast<T*>(allocate(header.objectSize()));
  object->header = header;
  return object;
}

/// Gives an object that is old and never moves, in place of a new one that holds no values and that
/// nothing else refers to. Storing it needs no barrier.
Value fix(Value young);

/// Not a character type, so that marking a card is known not to change any other memory.
enum class Card : uint8_t { Clean, Dirty };
inline constexpr unsigned kCardShift = 9;
inline constexpr uintptr_t kCardTable = 0x6000'0000;

/// The write barrier.
inline void remember(const Value* slot) {
  reinterpret_cast<Card*>(kCardTable)[reinterpret_cast<uintptr_t>(slot) >> kCardShift] =
      Card::Dirty;
}

/// Stores where another thread may look. One that finds the value also finds its object filled in.
inline void publish(Value& slot, Value value) {
  if (ingot_may_start_threads)
    abi::shared(slot.bits).store(value.bits, std::memory_order_release);
  else
    slot = value;
}

/// Stores into an object that may have lived through an allocation.
inline void store(Value& slot, Value value) {
  publish(slot, value);
  remember(&slot);
}

/// The barrier for `count` adjacent slots.
void rememberRange(const Value* first, size_t count);

/// Makes a variable that lives as long as the program a root.
void addRoot(Value* root);

/// Counts the collections, each of which may move objects. A table keyed by address is stale once
/// this has changed.
uint64_t collectionCount();
/// Counts the collections that may move an object for which `isOld` held.
uint64_t fullCollectionCount();
/// Whether a value is anything but a young object.
bool isOld(Value value);

/// Calls `finalize(resource)`, which must not allocate, some time after the object has died.
void addFinalizer(Value object, void (*finalize)(void*), void* resource);

/// Collects the whole heap now, and runs the finalizers that are due.
void collect();

} // namespace ingot::gc
