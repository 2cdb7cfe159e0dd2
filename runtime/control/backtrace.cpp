#include "runtime/control/backtrace.h"

#include "runtime/abi/failure.h"
#include "runtime/abi/primitives.h"
#include "runtime/abi/program.h"
#include "runtime/abi/thread.h"
#include "runtime/gc/annex.h"
#include "runtime/gc/stack.h"
#include "runtime/objects/arrays.h"
#include "runtime/os/process.h"
#include "runtime/os/stream.h"

#include <array>
#include <charconv>
#include <cinttypes>
#include <cstdio>

// Weak, because the section exists only if the program has a call.
extern "C" [[gnu::weak]] const ingot::abi::CallSite __start_ingot_call_sites[];
extern "C" [[gnu::weak]] const ingot::abi::CallSite __stop_ingot_call_sites[];

namespace ingot::runtime {
namespace {

using abi::SourceFrame;
using abi::Value;
using gc::Address;

/// If set, a report goes here in place of standard error.
constinit thread_local std::string* describedError = nullptr;

void printPart(std::string_view text) {
  if (describedError != nullptr)
    describedError->append(text);
  else
    standardError.write(text);
}

void printPart(uint64_t number) {
  std::array<char, 20> digits{};
  printPart({digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr});
}

void printPart(const SourceFrame& frame);

void print(const auto&... parts) {
  (printPart(parts), ...);
}

std::string_view textOf(const abi::Relative<char>& text) {
  return text.get() == nullptr ? "" : text.get();
}

void printPart(const SourceFrame& frame) {
  print(textOf(frame.file), ":", frame.line, ":", frame.column);
}

/// Null for a call that is not listed. The table has no order, so answers are remembered.
const SourceFrame* findCall(Address returnAddress) {
  // The executable's addresses take 32 bits, so threads can read and write an answer whole.
  struct Answer {
    uint32_t returnAddress;
    uint32_t frame;
  };
  static constinit std::array<std::atomic<Answer>, 4093> answers{};

  if (returnAddress > UINT32_MAX)
    return nullptr;
  std::atomic<Answer>& remembered = answers[returnAddress % answers.size()];
  Answer answer = remembered.load(std::memory_order_relaxed);
  if (answer.returnAddress != returnAddress) {
    const std::span sites(__start_ingot_call_sites, __stop_ingot_call_sites);
    const auto site = std::ranges::find(sites, returnAddress, [](const abi::CallSite& candidate) {
      return gc::addressOf(candidate.returnAddress.get());
    });
    const Address frame = site == sites.end() ? 0 : gc::addressOf(site->frame.get());
    answer = {static_cast<uint32_t>(returnAddress), static_cast<uint32_t>(frame)};
    remembered.store(answer, std::memory_order_relaxed);
  }
  return gc::at<SourceFrame>(answer.frame);
}

/// Inlining makes many copies of one place.
bool isSamePlace(const SourceFrame* left, const SourceFrame* right) {
  return left == right ||
         (left->line == right->line && left->column == right->column &&
          (left->file.get() == right->file.get() || textOf(left->file) == textOf(right->file)));
}

/// Takes any number of frames in constant space: it folds cycles, and keeps only both ends of what
/// is still too long.
class Backtrace {
public:
  /// Adds a frame, if it is not null, and those that it was inlined into.
  void addCall(const SourceFrame* frame) {
    for (; frame != nullptr; frame = frame->caller.get())
      add(frame);
  }

  /// Null if there is none.
  const SourceFrame* newest() const { return count_ == 0 ? nullptr : groups_[0].frames[0]; }

  void printLines() {
    endCycle();
    omitDownTo(2 * kGroupsAtEachEnd);
    for (size_t index = 0; index < count_; ++index) {
      if (index == kGroupsAtEachEnd && omitted_ != 0)
        print("  ... ", omitted_, omitted_ == 1 ? " more call\n" : " more calls\n");
      printGroup(groups_[index]);
    }
  }

private:
  static constexpr size_t kLongestCycle = 8;
  static constexpr size_t kFewestRepeats = 3;
  static constexpr size_t kGroupsAtEachEnd = 16;
  static constexpr size_t kCapacity = 256;

  /// One frame, or a cycle of frames.
  struct Group {
    std::array<const SourceFrame*, kLongestCycle> frames;
    size_t length;
    uint64_t times;
  };

  static void printGroup(const Group& group) {
    for (const SourceFrame* frame : std::span(group.frames).first(group.length)) {
      if (const std::string_view function = textOf(frame->function); function.empty())
        print("  at ", *frame, "\n");
      else
        print("  at ", function, " (", *frame, ")\n");
    }
    if (group.times > 1 && group.length == 1)
      print("  ... the line above, ", group.times - 1, " more times\n");
    else if (group.times > 1)
      print("  ... the ", group.length, " lines above, ", group.times - 1, " more times\n");
  }

  Group& last() { return groups_[count_ - 1]; }

  void add(const SourceFrame* frame) {
    if (count_ != 0 && last().times > 1) {
      Group& cycle = last();
      if (isSamePlace(frame, cycle.frames[matched_])) {
        if (++matched_ == cycle.length) {
          ++cycle.times;
          matched_ = 0;
        }
        return;
      }
      endCycle();
    }
    append(frame);
    foldEnd();
  }

  void append(const SourceFrame* frame) {
    if (count_ == kCapacity)
      omitDownTo(kCapacity / 4);
    groups_[count_++] = {{frame}, 1, 1};
    ++singles_;
  }

  /// Adds the frames of a repeat that was left incomplete.
  void endCycle() {
    if (matched_ == 0)
      return;
    const Group cycle = last();
    for (const SourceFrame* frame : std::span(cycle.frames).first(matched_))
      append(frame);
    matched_ = 0;
  }

  void foldEnd() {
    const size_t longest = std::min(kLongestCycle, singles_ / kFewestRepeats);
    for (size_t length = 1; length <= longest; ++length) {
      const std::span end = std::span(groups_).first(count_).last(length * kFewestRepeats);
      const auto frameOf = [](const Group& group) { return group.frames[0]; };
      if (!std::ranges::equal(end.subspan(length), end.first(end.size() - length), isSamePlace,
                              frameOf, frameOf))
        continue;
      Group cycle = {{}, length, kFewestRepeats};
      std::ranges::transform(end.first(length), cycle.frames.begin(), frameOf);
      count_ -= end.size() - 1;
      last() = cycle;
      singles_ = 0;
      return;
    }
  }

  void omitDownTo(size_t count) {
    if (count_ <= count)
      return;
    const std::span dropped = std::span(groups_).subspan(kGroupsAtEachEnd, count_ - count);
    for (const Group& group : dropped)
      omitted_ += group.length * group.times;
    std::copy_n(dropped.end(), count - kGroupsAtEachEnd, dropped.begin());
    count_ = count;
    singles_ = std::min(singles_, count - kGroupsAtEachEnd);
  }

  std::array<Group, kCapacity> groups_{};
  size_t count_ = 0;
  /// How many groups at the end are single frames.
  size_t singles_ = 0;
  /// How many frames of another repeat have followed the cycle at the end.
  size_t matched_ = 0;
  uint64_t omitted_ = 0;
};

/// Null if the call that the walker has just passed is not the program's.
const SourceFrame* findFrame(Address returnAddress, const gc::FrameWalker& walker) {
  const SourceFrame* frame = findCall(returnAddress);
  if (frame == nullptr && findEvaluatedCall != nullptr)
    frame = findEvaluatedCall(returnAddress, walker.callerLocals());
  return frame;
}

/// Whether the words at this address on the stack could be a frame's record, in a chain that leads
/// to a call of the program's.
bool leadsToProgram(Address frame) {
  const Address caller = gc::at<gc::FrameRecord>(frame)->caller;
  if (caller <= frame || !abi::thread.stackBounds.contains(caller))
    return false;
  gc::FrameWalker walker(frame);
  while (const Address returnAddress = walker.next()) {
    if (findFrame(returnAddress, walker) != nullptr)
      return true;
  }
  return false;
}

// A trace is a vector, in which addresses pass for fixnums. A compiled call is its return address.
// An evaluated one is the owner of its source frame, and then the address of that frame.
// `kCutShort` stands for any earlier calls.
constexpr Value kCutShort = abi::kEof;

Value asFixnum(Address address) {
  return Value::fixnum(static_cast<int64_t>(address));
}

/// Returns whether the trace is whole.
bool addTrace(Backtrace& backtrace, const abi::Vector& trace) {
  const Value* end = trace.items() + trace.length();
  for (const Value* item = trace.items(); item != end; ++item) {
    if (*item == kCutShort)
      return false;
    if (item->isFixnum())
      backtrace.addCall(findCall(item->asFixnum()));
    else
      backtrace.addCall(gc::at<SourceFrame>((++item)->asFixnum()));
  }
  return true;
}

void printError(Backtrace& backtrace, std::string_view message) {
  if (const SourceFrame* newest = backtrace.newest())
    print(*newest);
  else
    print(programName());
  print(": error: ", message, "\n");
  backtrace.printLines();
}

/// The calls that are active, and those that were when the error was first raised.
class Report {
public:
  /// It is in the thread's annex, because the stack may be almost full.
  static Report& make(Address framePointer, Value origin) {
    static_assert(sizeof(Report) <= sizeof(gc::Annex::reportRoom));
    return *new (abi::thread.annex->reportRoom.data()) Report(framePointer, origin);
  }

  /// It may be null.
  const SourceFrame* place() const { return (isRaisedAgain() ? original_ : active_).newest(); }

  void printWith(std::string_view message) {
    if (!isRaisedAgain())
      return printError(active_, message);
    printError(original_, message);
    if (!isOriginalWhole_)
      print("  ... earlier calls\n");
    if (const SourceFrame* latest = active_.newest())
      print("  raised again at ", *latest, "\n");
  }

private:
  Report(Address framePointer, Value origin)
      : isOriginalWhole_(origin == abi::kFalse || addTrace(original_, *origin.as<abi::Vector>())) {
    gc::FrameWalker walker(framePointer);
    while (const Address returnAddress = walker.next())
      active_.addCall(findFrame(returnAddress, walker));
  }

  bool isRaisedAgain() const {
    const SourceFrame* first = original_.newest();
    const SourceFrame* latest = active_.newest();
    return first != nullptr && (latest == nullptr || !isSamePlace(first, latest));
  }

  Backtrace active_;
  Backtrace original_;
  bool isOriginalWhole_;
};

/// Only one thread does, unless the program goes on after errors.
[[noreturn]] void dieAfter(auto printReport) {
  Held ending(lockOnEnding);
  {
    const Held output(standardError.lock());
    printReport();
  }
  if (process.afterError != nullptr)
    process.afterError();
  ending.keepForGood();
  exitProgram(kRunTimeErrorStatus);
}

} // namespace

/// Every caught error pays for this, so it takes only a few calls from the user's newest on, and
/// leaves it to `report` to look them up.
extern "C" Value ingot_trace_calls() {
  constexpr size_t kLongestSearch = 10'000;
  constexpr size_t kTracedCalls = 8;
  gc::FrameWalker walker(gc::addressOf(__builtin_frame_address(0)));
  Address returnAddress = walker.next();
  for (size_t step = 0; step < kLongestSearch && returnAddress != 0; ++step) {
    if (findFrame(returnAddress, walker) != nullptr)
      break;
    returnAddress = walker.next();
  }

  std::array<Value, (2 * kTracedCalls) + 1> items;
  size_t count = 0;
  for (size_t step = 0; step < kTracedCalls && returnAddress != 0; ++step) {
    const SourceFrame* evaluated = findEvaluatedCall == nullptr
                                       ? nullptr
                                       : findEvaluatedCall(returnAddress, walker.callerLocals());
    if (evaluated != nullptr)
      items[count++] = ownerOfEvaluatedCall(walker.callerLocals());
    items[count++] = asFixnum(evaluated != nullptr ? gc::addressOf(evaluated) : returnAddress);
    returnAddress = walker.next();
  }
  if (returnAddress != 0)
    items[count++] = kCutShort;

  auto* trace =
      gc::allocate<abi::Vector>(abi::Header::sized(Kind::Vector, abi::Format::Values, count));
  std::copy_n(items.begin(), count, trace->items());
  return valueOf(trace);
}

void dieAt(uintptr_t framePointer, std::string_view message, Value origin) {
  // A thread that C has started has no frames of the program's, and no room to list them in.
  if (abi::thread.activity == abi::Activity::Outside)
    dieAfter([=] { print(programName(), ": error: ", message, "\n"); });

  releaseAllLocks();
  // For a wait on another stack.
  if (abi::thread.stop.registers == abi::Stop::Registers::OnStack) {
    const Address frame = abi::thread.stackBounds.contains(framePointer) ? framePointer : 0;
    abi::thread.stop = {frame, frame};
  }
  Report& report = Report::make(framePointer, origin);
  if (interceptError != nullptr && !process.skipsExitHandlers)
    interceptError(report.place(), message);
  if (process.beforeError != nullptr)
    process.beforeError(report.place(), message);
  dieAfter([&] { report.printWith(message); });
}

std::string describeError(std::string_view message, Value origin) {
  std::string text;
  describedError = &text;
  Report::make(gc::addressOf(__builtin_frame_address(0)), origin).printWith(message);
  describedError = nullptr;
  return text;
}

void dieWithReport(std::string_view report) {
  dieAfter([=] { print(report); });
}

void runOutOfMemoryInLibrary() {
  constexpr size_t kLongestSearch = size_t{1} << 20;
  const Address own = gc::addressOf(__builtin_frame_address(0));
  if (abi::thread.stackBounds.contains(own)) {
    const Address end = std::min(own + kLongestSearch, gc::stackEdge() - sizeof(gc::FrameRecord));
    for (Address frame = own; frame < end; frame += sizeof(Address)) {
      if (leadsToProgram(frame))
        dieAt(frame, ingot_program.outOfMemory);
    }
  }
  dieAt(abi::thread.stackBounds.contains(own) ? own : 0, ingot_program.outOfMemory);
}

void dieOfInternalError(uintptr_t framePointer, const char* what, uintptr_t address) {
  std::array<char, 256> message{};
  const char* advice =
      process.callsC
          ? "The program calls C: check that code, and the types that it is declared with."
          : "This is ingot's fault: please report it, with the program and its input.";
  std::snprintf(message.data(), message.size(), "%s%s (address 0x%" PRIxPTR "). %s",
                process.callsC ? "" : "internal error: ", what, address, advice);
  process.afterError = nullptr;
  dieAt(framePointer, message.data());
}

} // namespace ingot::runtime
