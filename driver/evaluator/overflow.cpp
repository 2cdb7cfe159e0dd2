#include "driver/evaluator/overflow.h"

#include "runtime/abi/thread.h"
#include "runtime/eval/frontend_stack.h"
#include "runtime/gc/stack.h"

#include <csignal>

namespace ingot::driver {
namespace {

struct sigaction runtimeAction;

/// The stack is mapped before the evaluator has read its command line.
[[gnu::constructor]] void askForReserve() {
  abi::thread.stackReserveSize = eval::kFrontendStackSize;
}

void onSegmentationFault(int signal, siginfo_t* information, void* context) {
  if (abi::thread.isFirst() && gc::isInStackGuard(gc::addressOf(information->si_addr)) &&
      gc::openStackReserve()) {
    abi::thread.request(abi::kInterruptRequest);
    return;
  }
  runtimeAction.sa_sigaction(signal, information, context);
}

} // namespace

void deferStackOverflows() {
  struct sigaction action{};
  action.sa_sigaction = onSegmentationFault;
  action.sa_flags = SA_ONSTACK | SA_NODEFER | SA_SIGINFO;
  sigaction(SIGSEGV, &action, &runtimeAction);
}

} // namespace ingot::driver
