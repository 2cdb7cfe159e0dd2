#include "runtime/gc/stack.h"

#include <sys/mman.h>

namespace ingot::gc {
namespace {

/// Wider than any frame of the C libraries, which have no stack probes.
constexpr size_t kGuardSize = kMegabyte;
constexpr size_t kMinStackSize = 64 * kKilobyte;
/// Only a program that goes deeper gets huge pages, or gives pages back.
constexpr size_t kShallowSize = 2 * kMegabyte;
/// Huge pages take one more of the process's mappings, which many small stacks would use up.
constexpr size_t kLeastHugeStack = 64 * kMegabyte;
/// Deeper than the runtime's frames reach.
constexpr size_t kWipedSize = 4 * kKilobyte;

} // namespace

Range mapStack(abi::Thread& owner, size_t size, size_t extra) {
  const size_t guardSize = kGuardSize + owner.stackReserveSize;
  for (size = std::max(size, kMinStackSize); size >= kMinStackSize; size /= 2) {
    const size_t wholePages = roundUp(size, kMinStackSize);
    const size_t total = guardSize + wholePages + extra;
    void* guard = mmap(nullptr, total, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (guard == MAP_FAILED)
      continue;
    if (mprotect(guard, guardSize, PROT_NONE) != 0) {
      munmap(guard, total);
      break;
    }
    const Range stack = {addressOf(guard) + guardSize, addressOf(guard) + guardSize + wholePages};
    const size_t deepSize = wholePages >= kLeastHugeStack ? wholePages - kShallowSize : 0;
    madvise(at<void>(stack.begin), deepSize, MADV_HUGEPAGE);
    madvise(at<void>(stack.begin + deepSize), wholePages - deepSize + extra, MADV_NOHUGEPAGE);
    owner.stackBounds = stack;
    return {addressOf(guard), addressOf(guard) + total};
  }
  return {};
}

void limitStack(size_t size) {
  static const Address kBottom = thread.stackBounds.begin;
  Address& begin = thread.stackBounds.begin;
  const auto protectGuard = [&](int protection) {
    const Address guard = std::max(begin - kGuardSize, kBottom);
    mprotect(at<void>(guard), begin - guard, protection);
  };
  protectGuard(PROT_READ | PROT_WRITE);
  begin = thread.stackBounds.end - std::min(size, thread.stackBounds.end - kBottom);
  protectGuard(PROT_NONE);
}

bool isInStackGuard(Address address) {
  return Range{thread.stackBounds.begin - kGuardSize, thread.stackBounds.begin}.contains(address);
}

void releaseStack(Address stackPointer) {
  const Address end = roundDown(stackPointer - kShallowSize, kShallowSize);
  if (thread.stackBounds.contains(end))
    madvise(at<void>(thread.stackBounds.begin), end - thread.stackBounds.begin, MADV_DONTNEED);
}

void wipeStack(Address stackPointer) {
  if (thread.stackBounds.contains(stackPointer)) {
    const Range wiped = {std::max(stackPointer - kWipedSize, thread.stackBounds.begin),
                         stackPointer};
    std::ranges::fill(wiped.words(), Value{});
  }
}

bool openStackReserve() {
  const Address reserve = thread.stackBounds.begin - thread.stackReserveSize;
  if (thread.isStackReserveOpen ||
      mprotect(at<void>(reserve), thread.stackReserveSize, PROT_READ | PROT_WRITE) != 0)
    return false;
  thread.stackBounds.begin = reserve;
  thread.isStackReserveOpen = true;
  return true;
}

void closeStackReserve() {
  if (!thread.isStackReserveOpen)
    return;
  madvise(at<void>(thread.stackBounds.begin), thread.stackReserveSize, MADV_DONTNEED);
  mprotect(at<void>(thread.stackBounds.begin), thread.stackReserveSize, PROT_NONE);
  thread.stackBounds.begin += thread.stackReserveSize;
  thread.isStackReserveOpen = false;
}

} // namespace ingot::gc
