// PCRE2 counts its steps afresh at each position of a search, so its own limit does not bound the
// time. A match therefore first runs with a small limit for each position, which nearly all keep
// to. One that does not runs again as a variant that calls out at every step, against a limit for
// the whole search.
#include "runtime/regex/pattern.h"

#include "runtime/abi/failure.h"
#include "runtime/gc/buffer.h"
#include "runtime/os/lock.h"
#include "runtime/os/sizes.h"
#include "runtime/regex/graphemes.h"
#include "runtime/text/utf8.h"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <numeric>
#include <utility>

namespace ingot::runtime {
namespace {

constexpr uint32_t kMostNesting = 5000;
constexpr size_t kLargestCode = 32 * kMegabyte;
constexpr size_t kMostBacktrackingRoom = 256 * kMegabyte;

constexpr size_t kQuickSteps = 10'000'000;
constexpr size_t kQuickStepsPerCharacter = 1000;
constexpr size_t kMostSteps = 50'000'000;
constexpr size_t kMostStepsPerCharacter = 100;
/// Passing over so many characters takes about as long as a step.
constexpr size_t kCharactersPerStep = 16;

/// What every match of a thread uses in turn.
struct Matcher {
  pcre2_match_context* context = nullptr;
  pcre2_match_data* data = nullptr;
  uint32_t groupRoom = 0;
  int64_t stepsLeft = 0;
  size_t lastPosition = 0;
};

constinit thread_local Matcher matcher;
constinit std::atomic<size_t> sizeOfAllPatterns = 0;
/// Guards the compiling of variants after the first.
constinit Lock lockOnVariants;

template <typename T>
T* required(T* allocated) {
  if (allocated == nullptr)
    runOutOfMemory();
  return allocated;
}

/// Nested counts multiply the size of the code, which nothing else limits.
void* allocateForCode(size_t size, void* /*unused*/) {
  return size <= kLargestCode ? std::malloc(size) : nullptr;
}

pcre2_compile_context* makeCompileContext() {
  const auto release = [](void* memory, void* /*unused*/) { std::free(memory); };
  pcre2_general_context* general =
      required(pcre2_general_context_create(allocateForCode, release, nullptr));
  pcre2_compile_context* context = required(pcre2_compile_context_create(general));
  pcre2_general_context_free(general);
  pcre2_set_parens_nest_limit(context, kMostNesting);
  pcre2_set_compile_extra_options(context, PCRE2_EXTRA_ALLOW_SURROGATE_ESCAPES);
  return context;
}

pcre2_compile_context* compileContext() {
  static pcre2_compile_context* const kContext = makeCompileContext();
  return kContext;
}

/// Gives 0 to go on, 1 to backtrack, or an error. `(?C"grapheme")` asks for a boundary of clusters.
int onCallout(pcre2_callout_block* block, void* /*unused*/) {
  const size_t position = block->current_position;
  size_t passed = position - std::min(position, std::exchange(matcher.lastPosition, position));
  bool holds = true;
  const auto* name = reinterpret_cast<const char32_t*>(block->callout_string);
  if (std::u32string_view(name, block->callout_string_length) == U"grapheme") {
    const std::u32string_view subject(reinterpret_cast<const char32_t*>(block->subject),
                                      block->subject_length);
    const std::u32string_view context = contextOfBoundary(subject, position);
    holds = context.empty() || breaksBeforeLast(context);
    passed += context.size() * kCharactersPerStep;
  }
  matcher.stepsLeft -= static_cast<int64_t>(1 + (passed / kCharactersPerStep));
  if (matcher.stepsLeft < 0)
    return PCRE2_ERROR_MATCHLIMIT;
  return holds ? 0 : 1;
}

/// Whether the source has a class that depends on Unicode's tables. One of POSIX's may mean
/// something else without them, even in ASCII.
bool gainsFromAscii(std::u32string_view source) {
  const auto has = [=](std::u32string_view part) { return source.find(part) != source.npos; };
  return std::ranges::any_of(
             std::array{U"\\b", U"\\d", U"\\s", U"\\w", U"\\B", U"\\D", U"\\S", U"\\W"}, has) &&
         !has(U"[:");
}

/// A long text is not worth the test, which each of its matches would repeat.
bool isShortAscii(std::u32string_view subject) {
  constexpr size_t kLongest = 1000;
  return subject.size() <= kLongest &&
         std::accumulate(subject.begin(), subject.end(), char32_t{0}, std::bit_or()) < kAsciiLimit;
}

void releaseMatcher(void* /*owner*/) {
  pcre2_match_context_free(matcher.context);
  pcre2_match_data_free(matcher.data);
  matcher = {};
}

void makeRoomForGroups(uint32_t count) {
  if (matcher.context == nullptr) {
    gc::releaseWithThread(releaseMatcher, nullptr);
    matcher.context = required(pcre2_match_context_create(nullptr));
    pcre2_set_callout(matcher.context, onCallout, nullptr);
    pcre2_set_heap_limit(matcher.context, kMostBacktrackingRoom / kKilobyte);
  }
  if (count >= matcher.groupRoom) {
    pcre2_match_data* larger = required(pcre2_match_data_create(count + 1, nullptr));
    pcre2_match_data_free(std::exchange(matcher.data, larger));
    matcher.groupRoom = count + 1;
  }
}

} // namespace

Pattern* Pattern::compile(std::u32string_view source, Fault& fault) {
  auto* pattern = new Pattern(source);
  if (pattern->compileVariant(0, fault) == nullptr) {
    delete pattern;
    return nullptr;
  }
  pcre2_pattern_info(pattern->code(), PCRE2_INFO_CAPTURECOUNT, &pattern->groupCount_);
  pattern->hasAsciiVariant_ = gainsFromAscii(source);
  return pattern;
}

Pattern::~Pattern() {
  for (const Variant& variant : variants_)
    pcre2_code_free(variant.code);
  sizeOfAllPatterns -= size_;
}

size_t Pattern::totalSize() {
  return sizeOfAllPatterns;
}

void Pattern::account(const pcre2_code* code, uint32_t what) {
  size_t size = 0;
  pcre2_pattern_info(code, what, &size);
  size_ += size;
  sizeOfAllPatterns += size;
}

pcre2_code* Pattern::compileVariant(size_t variant, Fault& fault) {
  uint32_t options = PCRE2_UTF | PCRE2_NO_UTF_CHECK | PCRE2_DUPNAMES;
  if ((variant & kAscii) == 0)
    options |= PCRE2_UCP;
  if ((variant & kWhole) != 0)
    options |= PCRE2_ANCHORED | PCRE2_ENDANCHORED;
  if ((variant & kCounting) != 0)
    options |= PCRE2_AUTO_CALLOUT;
  pcre2_code* code = pcre2_compile(reinterpret_cast<PCRE2_SPTR>(source_.data()), source_.size(),
                                   options, &fault.code, &fault.index, compileContext());
  if (fault.code == PCRE2_ERROR_HEAP_FAILED)
    fault.code = PCRE2_ERROR_PATTERN_TOO_LARGE;
  if (code != nullptr)
    account(code, PCRE2_INFO_SIZE);
  return variants_[variant].code = code;
}

// Without machine code, PCRE2 interprets the pattern.
void Pattern::prepare(size_t variant) {
  const Held held(lockOnVariants, Wait::Running);
  if (variants_[variant].match != nullptr)
    return;
  Fault fault;
  pcre2_code* code = variant == 0 ? variants_.front().code : compileVariant(variant, fault);
  const size_t sizeBefore = size_;
  if (code != nullptr && pcre2_jit_compile(code, PCRE2_JIT_COMPLETE) == 0)
    account(code, PCRE2_INFO_JITSIZE);
  abi::shared(variants_[variant].match) = size_ == sizeBefore ? pcre2_match : pcre2_jit_match;
}

int Pattern::run(size_t variant, std::u32string_view subject, size_t from, uint32_t options) {
  if (abi::shared(variants_[variant].match) == nullptr)
    prepare(variant);
  const auto [code, match] = variants_[variant];
  if (code == nullptr)
    return PCRE2_ERROR_NOMEMORY;
  const auto attempt = [&] {
    matcher.stepsLeft =
        static_cast<int64_t>(kMostSteps + (kMostStepsPerCharacter * subject.size()));
    matcher.lastPosition = from;
    return match(code, reinterpret_cast<PCRE2_SPTR>(subject.data()), subject.size(), from,
                 options | PCRE2_NO_UTF_CHECK, matcher.data, matcher.context);
  };
  if (const int result = attempt(); result != PCRE2_ERROR_JIT_STACKLIMIT)
    return result;

  // The first attempt had only a little of the program's own stack.
  pcre2_jit_stack* stack = pcre2_jit_stack_create(kMegabyte, kMostBacktrackingRoom, nullptr);
  pcre2_jit_stack_assign(matcher.context, nullptr, stack);
  const int result = attempt();
  pcre2_jit_stack_assign(matcher.context, nullptr, nullptr);
  pcre2_jit_stack_free(stack);
  return result;
}

int Pattern::match(std::u32string_view subject, size_t from, MatchMode mode) {
  makeRoomForGroups(groupCount_);
  const size_t variant = (mode == MatchMode::Whole ? kWhole : 0) |
                         (hasAsciiVariant_ && isShortAscii(subject) ? kAscii : 0);
  const uint32_t options = mode == MatchMode::SearchOnward ? PCRE2_NOTEMPTY_ATSTART : 0;
  const size_t positions = subject.size() - from + 1;
  pcre2_set_match_limit(matcher.context,
                        std::max(kQuickSteps / positions, kQuickStepsPerCharacter));
  if (const int result = run(variant, subject, from, options); result != PCRE2_ERROR_MATCHLIMIT)
    return result;
  pcre2_set_match_limit(matcher.context, UINT32_MAX);
  return run(variant | kCounting, subject, from, options);
}

const size_t* Pattern::lastBounds() {
  return pcre2_get_ovector_pointer(matcher.data);
}

} // namespace ingot::runtime
