// How an executable starts. A library has none of this.

#include "runtime/abi/failure.h"
#include "runtime/abi/program.h"
#include "runtime/control/signals.h"
#include "runtime/control/start.h"
#include "runtime/os/process.h"

#include <new>

namespace ingot::runtime {
namespace {

[[gnu::constructor(kOutermostPriority)]] void prepare() {
  prepareProcess();
}

[[noreturn]] void runProgram() {
  ingot_program.main();
  exitProgram(process.finalStatus);
}

} // namespace
} // namespace ingot::runtime

int main(int count, char** arguments) {
  using namespace ingot::runtime;
  process.commandLine = {arguments, static_cast<size_t>(count)};
  prepareMemory();
  std::set_new_handler(runOutOfMemoryInLibrary);
  handleSignals();
  restartWith(runProgram);
}
