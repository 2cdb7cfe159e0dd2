// The handlers for everything but primitives.

#include "runtime/abi/failure.h"
#include "runtime/abi/primitives.h"
#include "runtime/abi/program.h"
#include "runtime/abi/thread.h"
#include "runtime/eval/handlers/dispatch.h"
#include "runtime/gc/stack.h"
#include "runtime/objects/calls.h"
#include "runtime/objects/instances.h"

namespace ingot::eval {

void stopAtInterruption() {
  abi::thread.takeRequest(abi::kInterruptRequest);
  runtime::die(abi::thread.isStackReserveOpen ? ingot_program.stackOverflow
                                              : reasonForInterruption);
}

namespace handlers {
namespace {

using abi::Header;
using abi::kRegisterArguments;
using abi::Tag;

Value& fieldOf(Value object, Cursor& cursor) {
  return *reinterpret_cast<Value*>(object.bits + cursor.read<int32_t>());
}

[[gnu::always_inline]] inline void requirePair(Cursor cursor, Frame frame) {
  if (operand(cursor, frame).tag() != Tag::Pair) [[unlikely]] {
    frame[Register::Place] = {};
    runtime::failAfterRace();
  }
}

abi::MemberCache* readCache(Cursor& cursor) {
  return reinterpret_cast<abi::MemberCache*>(const_cast<Word*>(cursor.readLabel().next));
}

/// Only an instance has a header that a cache knows.
const runtime::Access* findAccess(abi::MemberCache* cache, Value object) {
  if (object.tag() != Tag::Object) [[unlikely]]
    return nullptr;
  return runtime::SiteCache::from(cache).find(object.as<runtime::Instance>()->header);
}

/// Stands for any count above `kRegisterArguments`.
constexpr size_t kMany = kRegisterArguments + 1;

template <size_t Count>
[[gnu::always_inline]] inline runtime::Arguments readArguments(Cursor& cursor, Frame frame) {
  runtime::Arguments arguments;
  if constexpr (Count == kMany)
    arguments = runtime::Arguments::reserve(cursor.read<Word>());
  else
    arguments = {Count, {}};
  for (size_t index = 0; index < std::min(Count, kRegisterArguments); ++index)
    arguments.registers[index] = operand(cursor, frame);
  for (size_t index = kRegisterArguments; index < arguments.count; ++index)
    abi::thread.arguments[index - kRegisterArguments] = operand(cursor, frame);
  return arguments;
}

template <size_t Count, bool IsTail>
Value callWith(Cursor cursor, Frame frame) {
  if (!IsTail)
    notePlace(cursor, frame);
  const Cursor slow = cursor.readLabel();
  const Value callee = operand(cursor, frame);
  if (callee.tag() != Tag::Callable) [[unlikely]]
    GO_TO(slow);
  const auto [count, registers] = readArguments<Count>(cursor, frame);

  if constexpr (IsTail) {
    frame[Register::Place] = {count};
    frame[Register::Self] = callee;
    for (size_t index = 0; index < registers.size(); ++index)
      frame[registerAt(index)] = registers[index];
    return kTailCall;
  } else {
    const auto [a0, a1, a2, a3] = registers;
    const Value result = runtime::codeOf(callee)(callee, count, a0, a1, a2, a3);
    operand(cursor, frame) = result;
    GO_TO(cursor);
  }
}

template <bool IsTail>
constexpr std::array<Handler, kMany + 1> kCalls = {callWith<0, IsTail>, callWith<1, IsTail>,
                                                   callWith<2, IsTail>, callWith<3, IsTail>,
                                                   callWith<4, IsTail>, callWith<kMany, IsTail>};

template <Test Which>
[[gnu::always_inline]] inline bool passes(Value subject, Cursor& cursor) {
  if constexpr (Which == Test::Words) {
    const auto [first, second] = cursor.read<std::array<Word, 2>>();
    return subject.bits == first || subject.bits == second;
  } else if constexpr (Which == Test::Tags) {
    return (cursor.read<Word>() >> static_cast<unsigned>(subject.tag()) & 1) != 0;
  } else if constexpr (Which == Test::Header) {
    const auto tag = static_cast<Tag>(cursor.read<Word>());
    const auto mask = cursor.read<uint64_t>();
    const auto header = cursor.read<uint64_t>();
    return subject.tag() == tag && (abi::headerOf(subject).bits & mask) == header;
  } else {
    return cursor.read<KindSet>().intersects(abi::kindOf(subject));
  }
}

template <Test Which, bool JumpsIf>
Value branchOn(Cursor cursor, Frame frame) {
  const Value subject = operand(cursor, frame);
  const bool jumps = passes<Which>(subject, cursor) == JumpsIf;
  const Cursor target = cursor.readLabel();
  if (jumps) [[unlikely]]
    GO_TO(target);
  GO_TO(cursor);
}

template <bool JumpsIf>
constexpr std::array<Handler, 4> kBranches = {
    branchOn<Test::Words, JumpsIf>, branchOn<Test::Tags, JumpsIf>, branchOn<Test::Header, JumpsIf>,
    branchOn<Test::Kinds, JumpsIf>};

} // namespace

Value unpackClosure(Cursor cursor, Frame frame) {
  const Value standIn = frame.constant(cursor.read<Word>());
  Value* to = &operand(cursor, frame);
  *to = frame[Register::Self];
  Closure& self = frame.self();
  const size_t count = self.header.slots() - Closure::kFixedSlots;
#pragma clang loop vectorize(disable) unroll(disable)
  for (size_t index = 0; index < count; ++index)
    *--to = self.captures()[index];
  frame[Register::Self] = standIn;
  GO_TO(cursor);
}

Value move(Cursor cursor, Frame frame) {
  const Value value = operand(cursor, frame);
  operand(cursor, frame) = value;
  GO_TO(cursor);
}

Value immediate(Cursor cursor, Frame frame) {
  const auto value = cursor.read<Value>();
  operand(cursor, frame) = value;
  GO_TO(cursor);
}

Value constant(Cursor cursor, Frame frame) {
  const Value value = frame.constant(cursor.read<Word>());
  operand(cursor, frame) = value;
  GO_TO(cursor);
}

Value getGlobal(Cursor cursor, Frame frame) {
  const Value value = *cursor.read<Value*>();
  operand(cursor, frame) = value;
  GO_TO(cursor);
}

Value getPresentGlobal(Cursor cursor, Frame frame) {
  const Cursor slow = cursor.readLabel();
  const Value value = *cursor.read<Value*>();
  if (value == abi::kAbsent) [[unlikely]]
    GO_TO(slow);
  operand(cursor, frame) = value;
  GO_TO(cursor);
}

Value setGlobal(Cursor cursor, Frame frame) {
  Value& global = *cursor.read<Value*>();
  gc::store(global, operand(cursor, frame));
  GO_TO(cursor);
}

Value makePair(Cursor cursor, Frame frame) {
  notePlace(cursor, frame);
  auto* pair = static_cast<abi::Pair*>(gc::allocate(sizeof(abi::Pair)));
  pair->car = operand(cursor, frame);
  pair->cdr = operand(cursor, frame);
  operand(cursor, frame) = Value::pointer(pair, Tag::Pair);
  GO_TO(cursor);
}

Value makeObject(Cursor cursor, Frame frame) {
  notePlace(cursor, frame);
  const auto header = cursor.read<Header>();
  const size_t count = cursor.read<Word>();
  auto* object = static_cast<abi::Tuple*>(gc::allocate((1 + count) * abi::kWordSize));
  object->header = header;
  for (Value& field : std::span(object->items(), count))
    field = operand(cursor, frame);
  operand(cursor, frame) = Value::pointer(object, Tag::Object);
  GO_TO(cursor);
}

Value makeClosure(Cursor cursor, Frame frame) {
  notePlace(cursor, frame);
  const auto header = cursor.read<Header>();
  const auto* routine = reinterpret_cast<const Routine*>(cursor.readLabel().next);
  auto* closure = static_cast<Closure*>(gc::allocate((1 + header.slots()) * abi::kWordSize));
  *closure = {header, ingot_enter_routine, routine, frame.self().constants};
  for (Value& captured : std::span(closure->captures(), header.slots() - Closure::kFixedSlots))
    captured = operand(cursor, frame);
  operand(cursor, frame) = Value::pointer(closure, Closure::kTag);
  GO_TO(cursor);
}

Value load(Cursor cursor, Frame frame) {
  const Value object = operand(cursor, frame);
  const Value value = fieldOf(object, cursor);
  operand(cursor, frame) = value;
  GO_TO(cursor);
}

Value loadFromPair(Cursor cursor, Frame frame) {
  const Cursor slow = cursor.readLabel();
  if (Cursor ahead = cursor; operand(ahead, frame).tag() != Tag::Pair) [[unlikely]]
    GO_TO(slow);
  [[clang::musttail]] return load(cursor, frame);
}

Value store(Cursor cursor, Frame frame) {
  const Value object = operand(cursor, frame);
  Value& field = fieldOf(object, cursor);
  gc::store(field, operand(cursor, frame));
  GO_TO(cursor);
}

Value loadFromFormerPair(Cursor cursor, Frame frame) {
  requirePair(cursor, frame);
  [[clang::musttail]] return load(cursor, frame);
}

Value storeInFormerPair(Cursor cursor, Frame frame) {
  requirePair(cursor, frame);
  [[clang::musttail]] return store(cursor, frame);
}

Value getMember(Cursor cursor, Frame frame) {
  notePlace(cursor, frame);
  abi::MemberCache* cache = readCache(cursor);
  const auto name = cursor.read<Value>();
  const Value member = abi::ingot_get_member(operand(cursor, frame), name, cache);
  operand(cursor, frame) = member;
  GO_TO(cursor);
}

Value setMember(Cursor cursor, Frame frame) {
  notePlace(cursor, frame);
  abi::MemberCache* cache = readCache(cursor);
  const auto name = cursor.read<Value>();
  const Value instance = operand(cursor, frame);
  abi::ingot_set_member(instance, name, operand(cursor, frame), cache);
  GO_TO(cursor);
}

Value getCachedMember(Cursor cursor, Frame frame) {
  const Cursor slow = cursor.readLabel();
  abi::MemberCache* cache = readCache(cursor);
  const Value object = operand(cursor, frame);
  const runtime::Access* access = findAccess(cache, object);
  if (access == nullptr) [[unlikely]]
    GO_TO(slow);
  const Value member = access->place.in(object);
  if (member == abi::kAbsent) [[unlikely]]
    GO_TO(slow);
  operand(cursor, frame) = member;
  GO_TO(cursor);
}

Value setCachedMember(Cursor cursor, Frame frame) {
  const Cursor slow = cursor.readLabel();
  abi::MemberCache* cache = readCache(cursor);
  const Value object = operand(cursor, frame);
  const runtime::Access* access = findAccess(cache, object);
  if (access == nullptr) [[unlikely]]
    GO_TO(slow);
  object.as<runtime::Instance>()->header = access->next;
  gc::store(access->place.in(object), operand(cursor, frame));
  GO_TO(cursor);
}

Value jump(Cursor cursor, Frame frame) {
  GO_TO(cursor.readLabel());
}

Value loop(Cursor cursor, Frame frame) {
  if (abi::peek(abi::thread.requests) != 0) [[unlikely]] {
    notePlace(cursor, frame);
    serveRequests(frame);
  }
  GO_TO(cursor.readLabel());
}

Value leave(Cursor cursor, Frame frame) {
  return operand(cursor, frame);
}

Value failCheck(Cursor cursor, Frame frame) {
  notePlace(cursor, frame);
  const Value subject = operand(cursor, frame);
  abi::ingot_fail(frame.constant(cursor.read<Word>()), subject, abi::kAbsent);
}

Value unreachable(Cursor /*cursor*/, Frame /*frame*/) {
  __builtin_trap();
}

Handler call(size_t count, bool isTail) {
  return (isTail ? kCalls<true> : kCalls<false>)[std::min(count, kMany)];
}

Handler branch(Test test, bool jumpsIf) {
  return (jumpsIf ? kBranches<true> : kBranches<false>)[static_cast<size_t>(test)];
}

} // namespace handlers
} // namespace ingot::eval
