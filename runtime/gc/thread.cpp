// Every program has a collector, so this is where its first thread is defined.

#include "runtime/gc/annex.h"
#include "runtime/gc/control.h"
#include "runtime/os/world.h"

/// A program that may start threads defines it too.
extern "C" [[gnu::weak]] const bool ingot_may_start_threads = false;

namespace ingot {

constinit thread_local abi::Thread abi::thread;
constinit abi::AllocationBuffer abi::soleBuffer = {};

void gc::adoptFirstThread() {
  static constinit Annex annex = {};
  giveAnnex(abi::thread, annex);
  abi::thread.id = runtime::ownSystemId();
  abi::thread.activity = abi::Activity::Running;
  runtime::world::add(abi::thread);
}

} // namespace ingot
