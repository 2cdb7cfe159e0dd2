// Before a piece is loaded, each of its primitives that reaches outside the heap gets a call of
// `oversee` in front of it. One that is not known here is refused.
#include "driver/evaluator/confinement.h"

#include "frontend/ir/builder.h"
#include "frontend/ir/primitive.h"
#include "runtime/abi/failure.h"
#include "runtime/control/backtrace.h"
#include "runtime/control/start.h"
#include "runtime/eval/code.h"
#include "runtime/eval/kept_values.h"
#include "runtime/eval/macro_evaluator.h"
#include "runtime/eval/workspace.h"
#include "runtime/gc/control.h"
#include "runtime/gc/stack.h"
#include "runtime/io/paths.h"
#include "runtime/objects/calls.h"

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <sys/time.h>
#include <unistd.h>
#include <utility>

namespace ingot::driver {
namespace {

using abi::Value;
using ir::Primitive;

constexpr size_t kDefaultSeconds = 20;
constexpr size_t kMostMemory = size_t{1} << 30;
constexpr size_t kTicksPerSecond = 10;

enum class Reach : uint8_t {
  Heap,
  /// These take a path. The first also takes whether it is for input.
  OpensFile,
  LooksForFile,
  /// The result of the compilation may differ from one time to the next.
  Observes,
  ChangesFiles,
  StartsProgram,
  CallsC,
  Other,
};

constexpr std::array kInwardSubjects = {
#define PRIMITIVE(id, ...) Primitive::id,
#include "frontend/ir/primitives/control.def"
#include "frontend/ir/primitives/numbers.def"
#include "frontend/ir/primitives/objects.def"
#include "frontend/ir/primitives/text.def"
#undef PRIMITIVE
};

constexpr std::array kSubjectsOfC = {
#define PRIMITIVE(id, ...) Primitive::id,
#include "frontend/ir/primitives/ffi.def"
#undef PRIMITIVE
    Primitive::AddressInC, Primitive::DefineInC};

Reach reachOf(Primitive primitive) {
  if (std::ranges::count(kSubjectsOfC, primitive) > 0)
    return Reach::CallsC;
  switch (primitive) {
  case Primitive::OpenFile:
    return Reach::OpensFile;
  case Primitive::FileExists:
    return Reach::LooksForFile;
  case Primitive::WallClock:
  case Primitive::SteadyNanoseconds:
  case Primitive::ProcessorNanoseconds:
  case Primitive::LocalTimeOffset:
  case Primitive::ProcessId:
  case Primitive::EnvironmentEntry:
  case Primitive::ProgramName:
  case Primitive::ArgumentList:
  case Primitive::ListDirectory:
  case Primitive::FileStatus:
  case Primitive::ReadLink:
  case Primitive::RealPath:
  case Primitive::PortIsTerminal:
    return Reach::Observes;
  case Primitive::ExtendFile:
  case Primitive::OpenOutputFile:
  case Primitive::OpenFileWithMode:
  case Primitive::DeleteFile:
  case Primitive::MakeDirectory:
  case Primitive::RemoveDirectory:
  case Primitive::RenameFile:
  case Primitive::MakeLink:
  case Primitive::SetFileMode:
  case Primitive::MakeTemporaryFile:
    return Reach::ChangesFiles;
  case Primitive::MakePipe:
  case Primitive::OpenMemoryFile:
  case Primitive::StartChild:
  case Primitive::RunShell:
    return Reach::StartsProgram;
  case Primitive::ShareStreams:
  case Primitive::CallC:
  case Primitive::CallCForFloat:
    return Reach::CallsC;
  case Primitive::DieWithIrritants:
  case Primitive::ReportIrritants:
  case Primitive::SetFinalStatus:
  case Primitive::HasCycle:
  case Primitive::ShowFields:
  case Primitive::GensymNew:
    return Reach::Heap;
  default:
    break;
  }
  const ir::PrimitiveInfo& info = ir::infoOf(primitive);
  const bool worksOnObject = !info.parameters.empty() && (info.parameters[0].type.is(Kind::Port) ||
                                                          info.parameters[0].type.is(Kind::Dict));
  const bool isInward = info.effect != ir::Effect::Acts || info.flow != ir::Flow::Borrows ||
                        worksOnObject || std::ranges::count(kInwardSubjects, primitive) > 0;
  return isInward ? Reach::Heap : Reach::Other;
}

struct Confinement {
  Sources* sources = nullptr;
  /// Null until code is first loaded.
  Kept overseer;
  size_t programsHeap = 0;
  size_t seconds = 0;
  size_t ticks = 0;
  std::string timeIsUp;
};

[[clang::no_destroy]] Confinement confinement;

/// Gives whether it may be opened. Opening a pipe or a device could wait for ever, or use it up.
[[gnu::noinline]] bool noteFile(Value path, bool isOpened) {
  Sources& sources = *confinement.sources;
  const std::string name = runtime::pathOf(path);
  if (!sources.exists(name) || !isOpened)
    return true;
  std::error_code ignored;
  sources.lookups().back().isData = std::filesystem::is_regular_file(name, ignored);
  return !std::filesystem::is_other(name, ignored);
}

Value oversee(Value /*self*/, size_t /*count*/, Value reach, Value path, Value isInput,
              Value /*a3*/) {
  switch (static_cast<Reach>(reach.asFixnum())) {
  case Reach::OpensFile:
    if (isInput == abi::kFalse)
      runtime::die("compile-time code cannot write a file");
    if (!noteFile(path, true))
      runtime::die("compile-time code cannot read a pipe or a device");
    break;
  case Reach::LooksForFile:
    noteFile(path, false);
    break;
  case Reach::Observes:
    confinement.sources->isRepeatable = false;
    break;
  case Reach::ChangesFiles:
    runtime::die("compile-time code cannot write, change or delete a file");
  case Reach::StartsProgram:
    runtime::die("compile-time code cannot start a program");
  case Reach::CallsC:
    runtime::die("compile-time code cannot call C");
  default:
    runtime::die("compile-time code cannot exit, sleep or change its process");
  }
  return abi::kUnspecified;
}

/// The evaluator stops where that is safe. One builtin that runs for another second is abandoned.
void onTick(int /*signal*/) {
  const size_t limit = confinement.seconds * kTicksPerSecond;
  if (!eval::MacroEvaluator::isCalling() || ++confinement.ticks < limit)
    return;
  if (confinement.ticks >= limit + kTicksPerSecond)
    runtime::dieAt(0, confinement.timeIsUp);
  eval::reasonForInterruption = confinement.timeIsUp.c_str();
  abi::thread.request(abi::kInterruptRequest);
}

void setTicking(bool isTicking) {
  const timeval interval = {.tv_usec = isTicking ? 1'000'000 / suseconds_t{kTicksPerSecond} : 0};
  const itimerval timer = {interval, interval};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

void imposeLimits() {
  confinement.overseer = eval::keep(runtime::staticProcedure<oversee>());
  confinement.programsHeap = gc::maxHeapSize();
  gc::setMaxHeapSize(std::min(kMostMemory, confinement.programsHeap));
  gc::limitStack(kMostMemory);

  confinement.seconds = runtime::readSetting("INGOT_MACRO_SECONDS").value_or(kDefaultSeconds);
  confinement.timeIsUp = "the program's macros have run for more than " +
                         std::to_string(confinement.seconds) + " s, which INGOT_MACRO_SECONDS sets";
  struct sigaction action{};
  action.sa_handler = onTick;
  action.sa_flags = SA_RESTART | SA_NODEFER;
  sigaction(SIGPROF, &action, nullptr);
  setTicking(true);
}

/// Standard input is left for the program, and standard output holds nothing but its output. Stderr
/// stands in for a binary port on either.
void divertStandardStream(ir::Module& piece, ir::Instruction& use) {
  if (use.is(Primitive::StandardOutputPort))
    use.immediate = static_cast<uint32_t>(Primitive::StandardErrorPort);
  if (use.is(Primitive::OpenStandardStream))
    use.operands = {piece.fixnum(STDERR_FILENO)};
  if (use.is(Primitive::StandardInputPort)) {
    use.immediate = static_cast<uint32_t>(Primitive::OpenTextInput);
    use.operands = {piece.addConstant({.kind = Kind::Text})};
  }
}

void confineBlock(ir::Module& piece, ir::BlockId block) {
  for (const ir::ValueId value : std::exchange(piece[block].instructions, {})) {
    ir::Instruction& use = piece[value];
    divertStandardStream(piece, use);
    const Reach reach = use.op == ir::Op::Primitive ? reachOf(use.primitive()) : Reach::Heap;
    if (reach != Reach::Heap) {
      std::vector<ir::ValueId> arguments = {piece.fixnum(static_cast<int64_t>(reach))};
      if (reach == Reach::OpensFile || reach == Reach::LooksForFile)
        arguments.insert(arguments.end(), use.operands.begin(), use.operands.end());
      ir::Builder(piece, block, use.site).call(piece.liveValue(*confinement.overseer), arguments);
    }
    piece[block].instructions.push_back(value);
  }
}

void confine(ir::Module& piece) {
  if (!confinement.overseer)
    imposeLimits();
  for (const ir::BlockId block : piece.blocks.ids())
    confineBlock(piece, block);
}

} // namespace

void startConfinement(Sources& sources) {
  confinement.sources = &sources;
  eval::Workspace::get().beforeLoading = confine;
}

void endConfinement() {
  eval::Workspace& workspace = eval::Workspace::get();
  workspace.beforeLoading = nullptr;
  if (!confinement.overseer)
    return;
  setTicking(false);
  abi::thread.takeRequest(abi::kInterruptRequest);
  gc::setMaxHeapSize(confinement.programsHeap);
  gc::limitStack(SIZE_MAX);
  workspace.startAfresh();
}

} // namespace ingot::driver
