#include "runtime/control/signals.h"

#include "runtime/abi/program.h"
#include "runtime/abi/thread.h"
#include "runtime/control/backtrace.h"
#include "runtime/gc/annex.h"
#include "runtime/gc/stack.h"
#include "runtime/os/process.h"
#include "runtime/os/termination.h"

#include <csignal>
#include <cstring>
#include <ucontext.h>
#include <utility>

/// The bounds of the executable's code, from the linker.
extern "C" const char __executable_start[], etext[];

namespace ingot::runtime {
namespace {

using gc::Address;

constinit thread_local bool isInFault = false;

struct Registers {
  Address stackPointer;
  Address framePointer;
};

Registers registersOf(const void* context) {
  const mcontext_t& machine = static_cast<const ucontext_t*>(context)->uc_mcontext;
#ifdef __x86_64__
  return {static_cast<Address>(machine.gregs[REG_RSP]),
          static_cast<Address>(machine.gregs[REG_RBP])};
#else
  return {machine.sp, machine.regs[29]};
#endif
}

/// Whether a chain of frame records seems to start here.
bool isFrame(Address frame) {
  constexpr int kConvincingLength = 8;
  const gc::Range code = {gc::addressOf(__executable_start), gc::addressOf(etext)};
  const Address edge = gc::stackEdge();
  for (int length = 0; length < kConvincingLength; ++length) {
    if (frame < abi::thread.stackBounds.begin || frame > edge - sizeof(gc::FrameRecord) ||
        frame % abi::kWordSize != 0)
      return false;
    const gc::FrameRecord record = *gc::at<gc::FrameRecord>(frame);
    if (!code.contains(record.returnAddress))
      return false;
    if (record.caller == edge || record.caller == 0)
      return record.caller == edge || length != 0;
    if (record.caller <= frame)
      return false;
    frame = record.caller;
  }
  return true;
}

/// The newest frame on the program's stack, or 0. The C libraries may have put the frame pointer to
/// another use, and then the stack is searched.
Address findFrame(Registers registers) {
  if (isFrame(registers.framePointer))
    return registers.framePointer;
  const Address top = registers.stackPointer;
  if (!abi::thread.stackBounds.contains(top) && !gc::isInStackGuard(top))
    return 0;
  for (Address frame = top; frame < gc::stackEdge(); frame += abi::kWordSize) {
    if (isFrame(frame))
      return frame;
  }
  return 0;
}

void onFault(int signal, siginfo_t* information, void* context) {
  if (std::exchange(isInFault, true)) {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
  }
  const Address address = gc::addressOf(information->si_addr);
  Address frame = process.locateFaultInC != nullptr ? process.locateFaultInC(address) : 0;
  if (frame == 0)
    frame = findFrame(registersOf(context));
  if (signal == SIGSEGV && gc::isInStackGuard(address))
    dieAt(frame, ingot_program.stackOverflow);
  process.skipsExitHandlers = true;
  dieOfInternalError(frame, sigdescr_np(signal), address);
}

} // namespace

void readyThreadForFaults() {
  isInFault = false;
}

void giveThreadSignalStack(std::span<char> room) {
  const stack_t stack = {
      .ss_sp = room.data(), .ss_flags = room.empty() ? SS_DISABLE : 0, .ss_size = room.size()};
  sigaltstack(&stack, nullptr);
}

void handleSignals() {
  readyThreadForFaults();
  giveThreadSignalStack(abi::thread.annex->signalStack);
  struct sigaction action{};
  action.sa_sigaction = onFault;
  action.sa_flags = SA_ONSTACK | SA_NODEFER | SA_SIGINFO;
  for (const int fault : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT})
    sigaction(fault, &action, nullptr);

  handleTermination();
}

} // namespace ingot::runtime
