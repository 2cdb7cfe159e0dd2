// What a thread does most often.

#include "runtime/abi/primitives.h"
#include "runtime/gc/heap.h"

namespace ingot::runtime {

extern "C" abi::Value ingot_thread_state() {
  return abi::thread.state;
}

extern "C" void ingot_poll() {
  gc::poll();
}

} // namespace ingot::runtime
