#include "frontend/ir/list_literal.h"

#include "frontend/ir/primitive.h"

#include <utility>

namespace ingot::ir {

ListLiteral::ListLiteral(Builder& code)
    : code_(code), list_(code.primitive(Primitive::ListNew, {})) {}

void ListLiteral::add(ValueId item) {
  const Constant* constant = code_.module().asConstant(item);
  if (constant && !kCallables.contains(constant->kind)) {
    constants_.push_back(item);
    return;
  }
  appendConstants();
  code_.primitive(Primitive::ListAppend, {list_, item});
}

ValueId ListLiteral::finish() {
  appendConstants();
  return list_;
}

void ListLiteral::appendConstants() {
  constexpr int64_t kLeastTableSize = 16;
  std::vector<ValueId> items = std::exchange(constants_, {});
  const int64_t count = std::ssize(items);
  if (count < kLeastTableSize) {
    for (const ValueId item : items)
      code_.primitive(Primitive::ListAppend, {list_, item});
    return;
  }

  Module& module = code_.module();
  KindSet kinds;
  for (const ValueId item : items)
    kinds = kinds | module[item].type.kinds();
  const ValueId table = module.addConstant({.kind = Kind::Vector, .elements = std::move(items)});

  const BlockId header = code_.addBlock("loop");
  const ValueId index = module.addParameter(header, "index");
  code_.jump(header, {module.fixnum(0)});
  code_.moveTo(header);
  const Builder::Arms arms =
      code_.branch(code_.primitive(Primitive::FixnumLess, {index, module.fixnum(count)}));
  code_.moveTo(arms.whenTrue);
  const ValueId item = code_.narrow(code_.primitive(Primitive::VectorGet, {table, index}), kinds);
  code_.primitive(Primitive::ListAppend, {list_, item});
  code_.jump(header, {code_.primitive(Primitive::FixnumAdd, {index, module.fixnum(1)})});
  code_.moveTo(arms.whenFalse);
}

} // namespace ingot::ir
