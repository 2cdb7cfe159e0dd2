#include "frontend/jellyfish/code.h"

namespace ingot::jellyfish {
namespace {

constexpr uint32_t kTupleSize = 4;

} // namespace

ir::GlobalId Unit::global(std::string_view name) {
  ir::GlobalId& id = globals[std::string(name)];
  if (!id)
    id = module.globals.add({.name = std::string(name)});
  return id;
}

ValueId Code::isTrue(ValueId value) {
  return module()[value].type.is(kBooleans) ? value : is(value, ir::Type::anyBut(Kind::False));
}

ValueId Code::makeTuple(const std::array<ValueId, kTupleSize>& items) {
  return make(module().tupleLayout(kTupleSize), {items.begin(), items.end()});
}

ValueId Code::item(ValueId tuple, size_t index, KindSet kinds) {
  const ir::FieldId field = module()[module().tupleLayout(kTupleSize)].fields[index];
  const ValueId value = load(field, narrow(tuple, Kind::Tuple));
  return kinds == kPresent ? value : narrow(value, kinds);
}

ValueId Code::makeProcedure(const Procedure& procedure) {
  return makeTuple({procedure.function, integer(procedure.demand), procedure.source,
                    string(procedure.typeName)});
}

ValueId Code::helper(const std::string& name, uint32_t parameterCount,
                     const std::function<void(Code&)>& define) {
  ir::FunctionId& id = unit.helpers[name];
  if (!id) {
    id = module().addFunction(
        {.name = name, .arity = {.required = parameterCount}, .isLibrary = true});
    Code body(unit, id);
    define(body);
  }
  return module().staticClosure(id);
}

} // namespace ingot::jellyfish
