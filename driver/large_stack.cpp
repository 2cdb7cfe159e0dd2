#include "driver/large_stack.h"

#include "driver/failure.h"

#include <algorithm>
#include <cerrno>
#include <future>
#include <malloc.h>
#include <pthread.h>
#include <sys/resource.h>

namespace ingot::driver {
namespace {

constexpr size_t kLargestStack = size_t{1} << 30;
constexpr size_t kSmallestStack = size_t{8} << 20;
constexpr size_t kGuardSize = size_t{1} << 20;
constexpr int kHeapStep = 16 << 20;

rlim_t addressLimit() {
  rlimit addresses{};
  rlimit data{};
  getrlimit(RLIMIT_AS, &addresses);
  getrlimit(RLIMIT_DATA, &data);
  return std::min(addresses.rlim_cur, data.rlim_cur);
}

/// Under a limit on address space, most of it is left for LLVM's code and the heap.
size_t wantedStackSize() {
  return std::clamp<size_t>(addressLimit() / 4, kSmallestStack, kLargestStack);
}

void tuneMalloc() {
  // LLVM frees many small objects at once, which fast bins only put off merging.
  mallopt(M_MXFAST, 0);
  // A heap for each thread would cost address space.
  if (isShortOfAddresses()) {
    mallopt(M_ARENA_MAX, 1);
    return;
  }
  // The next part needs again what the last one freed.
  for (const int parameter : {M_TOP_PAD, M_TRIM_THRESHOLD, M_MMAP_THRESHOLD})
    mallopt(parameter, kHeapStep);
}

void* callWork(void* work) {
  (*static_cast<std::packaged_task<void()>*>(work))();
  return nullptr;
}

} // namespace

bool isShortOfAddresses() {
  return addressLimit() != RLIM_INFINITY;
}

void runOnLargeStack(std::function<void()> work) {
  tuneMalloc();

  std::packaged_task<void()> task(std::move(work));
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setguardsize(&attributes, kGuardSize);

  for (size_t size = wantedStackSize(); size >= kSmallestStack; size /= 2) {
    pthread_attr_setstacksize(&attributes, size);
    pthread_t thread;
    errno = pthread_create(&thread, &attributes, callWork, &task);
    if (errno == 0) {
      pthread_join(thread, nullptr);
      pthread_attr_destroy(&attributes);
      return task.get_future().get();
    }
  }
  failWithErrno(Status::Internal, "cannot start the compiler's thread");
}

} // namespace ingot::driver
