#include "frontend/sl/intrinsics.h"

#include "frontend/ir/primitive.h"

#include <algorithm>
#include <cassert>

namespace ingot::sl {
namespace {

using ir::ValueId;

KindSet kindsNamed(std::string_view names) {
  KindSet kinds;
  for (const auto word : std::views::split(names, ' ')) {
    const auto* kind = std::ranges::find(kAllKinds, std::string_view(word.begin(), word.end()),
                                         [](Kind each) { return nameOf(each); });
    assert(kind != kAllKinds.end());
    kinds = kinds | *kind;
  }
  return kinds;
}

ValueId applyPrimitive(Operations& code, ir::Primitive primitive, std::vector<ValueId> arguments) {
  const ir::PrimitiveInfo& info = ir::infoOf(primitive);
  assert(arguments.size() == info.parameters.size());
  for (size_t i = 0; i < arguments.size(); ++i)
    arguments[i] = code.assume(arguments[i], info.parameters[i].type.kinds());
  const ValueId result = code.primitive(primitive, arguments);
  if (info.result.type.isNone())
    code.unreachable();
  return info.isVoid ? code.null() : result;
}

} // namespace

ValueId applyIntrinsic(Operations& code, std::string_view name, std::vector<ValueId> arguments) {
  const auto literal = [&](size_t index) {
    return code.module().asConstant(arguments[index])->bytes;
  };
  if (name == "$is")
    return code.is(arguments[0], kindsNamed(literal(1)));
  if (name == "$symbol")
    return code.symbol(literal(0));
  if (name == "$state")
    return code.getGlobal(code.linker().state(literal(0)));
  if (name == "$set_state") {
    code.setGlobal(code.linker().state(literal(0)), arguments[1]);
    return code.null();
  }
  return applyPrimitive(code, ir::findPrimitive(name.substr(1)).value(), std::move(arguments));
}

} // namespace ingot::sl
