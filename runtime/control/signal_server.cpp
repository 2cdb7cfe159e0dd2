// The function that a safe point calls when a signal is due.

#include "runtime/abi/primitives.h"
#include "runtime/gc/heap.h"

namespace ingot::runtime {
namespace {

constinit abi::Value signalServer = abi::kAbsent;

} // namespace

extern "C" void ingot_set_signal_server(abi::Value function) {
  if (signalServer == abi::kAbsent)
    gc::addRoot(&signalServer);
  gc::publish(signalServer, function);
}

extern "C" abi::Value ingot_signal_server() {
  return signalServer;
}

} // namespace ingot::runtime
