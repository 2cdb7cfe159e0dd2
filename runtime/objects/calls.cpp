// Calls whose number of arguments is known only at run time.

#include "runtime/objects/calls.h"

#include "runtime/abi/failure.h"
#include "runtime/abi/primitives.h"
#include "runtime/abi/thread.h"

#include <algorithm>
#include <cstdlib>

namespace ingot::runtime {
namespace {

using abi::kRegisterArguments;
using abi::Value;

Value apply(Value /*self*/, size_t /*count*/, Value callee, Value list, Value /*a2*/,
            Value /*a3*/) {
  Arguments arguments = {};
  for (; list.tag() == abi::Tag::Pair; list = list.as<abi::Pair>()->cdr) {
    if (arguments.count >= abi::thread.argumentRoom) [[unlikely]]
      abi::ingot_reserve_arguments(arguments.count + 1);
    arguments[arguments.count++] = list.as<abi::Pair>()->car;
  }
  const auto [a0, a1, a2, a3] = arguments.registers;
  [[clang::musttail]] return codeOf(callee)(callee, arguments.count, a0, a1, a2, a3);
}

Value spread(Value /*self*/, size_t /*count*/, Value callee, Value values, Value a2, Value a3) {
  if (!abi::isObject(values, Kind::Tuple)) [[clang::musttail]]
    return codeOf(callee)(callee, 1, values, values, a2, a3);
  const abi::Tuple* tuple = values.as<abi::Tuple>();
  Arguments arguments = Arguments::reserve(tuple->length());
  for (size_t index = 0; index < arguments.count; ++index)
    arguments[index] = tuple->items()[index];
  const auto [b0, b1, b2, b3] = arguments.registers;
  [[clang::musttail]] return codeOf(callee)(callee, arguments.count, b0, b1, b2, b3);
}

} // namespace

extern "C" void ingot_reserve_arguments(size_t count) {
  if (count <= abi::thread.argumentRoom)
    return;
  const size_t room = std::max(count, 2 * abi::thread.argumentRoom);
  auto* buffer = static_cast<Value*>(std::malloc(room * sizeof(Value)));
  if (buffer == nullptr)
    runOutOfMemory();
  std::copy_n(abi::thread.arguments, abi::thread.argumentRoom, buffer);
  if (abi::thread.argumentRoom != abi::kMinArgumentRoom) // The first is in the annex.
    std::free(abi::thread.arguments);
  abi::thread.arguments = buffer;
  abi::thread.argumentRoom = room;
}

extern "C" Value ingot_list_arguments(size_t first, size_t count, Value a0, Value a1, Value a2,
                                      Value a3) {
  const SavedArguments saved(count);
  Arguments arguments = {count, {a0, a1, a2, a3}};
  Value list = abi::kEmptyList;
  for (size_t index = count; index > first; --index)
    list = prepend(arguments[index - 1], list);
  return list;
}

void spillArgument(size_t count, Value a3) {
  abi::ingot_reserve_arguments(count + 1);
  Value* end = abi::thread.arguments + (count - kRegisterArguments);
  std::copy_backward(abi::thread.arguments, end, end + 1);
  abi::thread.arguments[0] = a3;
}

Value packArguments(Arguments arguments) {
  if (arguments.count == 1)
    return arguments[0];
  const SavedArguments saved(arguments.count);
  auto* tuple = gc::allocate<abi::Tuple>(
      abi::Header::sized(Kind::Tuple, abi::Format::Values, arguments.count));
  for (size_t index = 0; index < arguments.count; ++index)
    tuple->items()[index] = arguments[index];
  return Value::pointer(tuple, abi::Tuple::kTag);
}

extern "C" Value ingot_applier() {
  return staticProcedure<apply>();
}

/// On a circular list, the walk comes round to a second one that goes half as fast.
extern "C" bool ingot_is_proper_list(Value list) {
  Value slow = list;
  for (bool isSlowsTurn = false; list.tag() == abi::Tag::Pair; isSlowsTurn = !isSlowsTurn) {
    list = list.as<abi::Pair>()->cdr;
    // Another thread may have cut the list behind the first walk.
    if (isSlowsTurn && slow.tag() == abi::Tag::Pair)
      slow = slow.as<abi::Pair>()->cdr;
    if (list == slow && list.tag() == abi::Tag::Pair)
      return false;
  }
  return list == abi::kEmptyList;
}

extern "C" Value ingot_spreader() {
  return staticProcedure<spread>();
}

} // namespace ingot::runtime
