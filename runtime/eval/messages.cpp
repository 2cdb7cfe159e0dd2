#include "runtime/eval/messages.h"

#include "runtime/abi/failure.h"
#include "runtime/eval/data.h"
#include "runtime/eval/kept_values.h"
#include "runtime/languages/scheme/datum_values.h"
#include "runtime/objects/calls.h"

namespace ingot::eval {
namespace {

using abi::Value;

/// The procedure that stands for a correspondent.
struct Proxy {
  static constexpr abi::Tag kTag = abi::Tag::Callable;
  static constexpr auto kHeader = abi::Header::shaped(Kind::Function, 0, 2, 0b11);
  abi::Closure closure;
  Correspondent* correspondent;
};

/// Failing is left to a caller that has nothing to destroy.
[[gnu::noinline]] Value answerOrAbsent(Correspondent& correspondent,
                                       std::span<const Value> values) {
  std::array<Message, abi::kRegisterArguments> arguments;
  std::ranges::transform(values, arguments.begin(), messageOf);
  const std::optional<Message> answer =
      correspondent.answer(std::span(arguments).first(values.size()));
  return answer ? valueOf(*answer) : abi::kAbsent;
}

Value askCorrespondent(Value self, size_t count, Value a0, Value a1, Value a2, Value a3) {
  const std::array values = {a0, a1, a2, a3};
  const Value answer =
      answerOrAbsent(*self.as<Proxy>()->correspondent, std::span(values).first(count));
  if (answer == abi::kAbsent)
    runtime::die("the expander has given up");
  return answer;
}

Value makeProxy(std::shared_ptr<Correspondent> correspondent) {
  auto* proxy = static_cast<Proxy*>(gc::allocate(sizeof(Proxy)));
  *proxy = {{Proxy::kHeader, askCorrespondent}, correspondent.get()};
  const Value value = Value::pointer(proxy, Proxy::kTag);
  attach(value, std::move(correspondent));
  return value;
}

} // namespace

Message messageOf(Value value) {
  if (value.isFixnum())
    return value.asFixnum();
  if (value.tag() == abi::Tag::Callable && runtime::codeOf(value) == askCorrespondent)
    return std::static_pointer_cast<Correspondent>(
        value.as<Proxy>()->correspondent->shared_from_this());
  auto data = std::make_shared<reader::Data>(dataOf(value));
  if (const Kept& kept = (*data)[{0}].kept)
    return kept;
  return data;
}

Value valueOf(const Message& message) {
  if (const int64_t* fixnum = std::get_if<int64_t>(&message))
    return Value::fixnum(*fixnum);
  if (const Kept* kept = std::get_if<Kept>(&message))
    return keptValue(**kept);
  if (const SharedData* data = std::get_if<SharedData>(&message))
    return runtime::valueOfDatum(**data, {0}, keptValue);
  return makeProxy(*std::get_if<std::shared_ptr<Correspondent>>(&message));
}

} // namespace ingot::eval
