#include "codegen/llvm/emit/layouts.h"

#include <algorithm>
#include <cassert>

namespace ingot::backend {

std::vector<ir::LayoutId> manyRecordsIn(const ir::Type& test) {
  constexpr size_t kMostComparedSingly = 3;
  std::vector<ir::LayoutId> layouts;
  for (ir::Origin origin : test.origins()) {
    if (origin.kind == Kind::Record)
      layouts.push_back({origin.index});
  }
  if (layouts.size() <= kMostComparedSingly)
    layouts.clear();
  return layouts;
}

Layouts::Layouts(const ir::Module& module) : module_(module) {
  for (ir::LayoutId layout : module.layouts.ids()) {
    for (ir::FieldId field : module[layout].fields)
      ownerKinds_[field] = module[layout].kind;
  }

  SideTable<ir::LayoutId, bool> isInRange;
  for (ir::TestId test : module.tests.ids()) {
    for (ir::LayoutId layout : manyRecordsIn(module[test]))
      isInRange[layout] = true;
  }
  for (ir::LayoutId layout : module.layouts.ids()) {
    if (isInRange[layout])
      shapeOf(layout);
  }
}

abi::ShapeId Layouts::number(abi::ShapeId& shape, std::string_view printedForm, uint32_t arity) {
  if (shape == 0) {
    shape = static_cast<abi::ShapeId>(shapeNames_.size());
    shapeNames_.push_back(printedForm);
    shapeArities_.push_back(std::min<uint32_t>(arity, UINT8_MAX));
  }
  return shape;
}

abi::ShapeId Layouts::shapeOf(ir::FunctionId function) {
  return number(functionShapes_[function], module_[function].printedForm,
                module_[function].arity.required);
}

abi::ShapeId Layouts::shapeOf(ir::LayoutId layout) {
  if (ir::FunctionId function = module_[layout].function)
    return shapeOf(function);
  return number(layoutShapes_[layout], module_[layout].printedForm);
}

std::vector<uint16_t> Layouts::shapeWordSlots() const {
  std::vector<uint16_t> masks(shapeNames_.size());
  for (ir::LayoutId layout : module_.layouts.ids()) {
    for (ir::FieldId field : module_[layout].fields) {
      if (layoutShapes_[layout] != 0 && module_[field].representation == ir::Representation::Word)
        masks[layoutShapes_[layout]] |= 1U << module_[field].slot;
    }
  }
  return masks;
}

uint32_t Layouts::slotCount(ir::LayoutId layout) const {
  uint32_t count = module_[layout].function ? 1 : 0;
  for (ir::FieldId field : module_[layout].fields)
    count = std::max(count, module_[field].slot + 1);
  return count;
}

size_t Layouts::sizeOf(ir::LayoutId layout) const {
  size_t header = module_[layout].kind == Kind::Pair ? 0 : sizeof(abi::Header);
  return header + (slotCount(layout) * abi::kWordSize);
}

abi::Header Layouts::headerOf(ir::LayoutId id) {
  const ir::Layout& layout = module_[id];
  if (layout.kind == Kind::Tuple)
    return abi::Header::sized(Kind::Tuple, abi::Format::Values, slotCount(id));

  uint16_t rawMask = layout.function ? abi::Closure::kRawMask : 0;
  for (ir::FieldId field : layout.fields) {
    const ir::Representation representation = module_[field].representation;
    if (representation != ir::Representation::Tagged &&
        representation != ir::Representation::Either) {
      assert(module_[field].slot < kMaxRawSlots);
      rawMask |= 1U << module_[field].slot;
    }
  }
  assert(slotCount(id) <= abi::Header::kMaxSlots);
  return abi::Header::shaped(layout.kind, shapeOf(id), slotCount(id), rawMask);
}

uint64_t Layouts::rawBitOf(ir::FieldId field) const {
  return uint64_t{1} << (abi::Header::kLengthShift + module_[field].slot);
}

uint64_t Layouts::changingBitsOf(ir::LayoutId layout) const {
  uint64_t bits = 0;
  for (ir::FieldId field : module_[layout].fields) {
    if (module_[field].representation == ir::Representation::Either)
      bits |= rawBitOf(field);
  }
  return bits;
}

int64_t Layouts::offsetOf(ir::FieldId field) const {
  Kind kind = ownerKinds_[field];
  size_t header = kind == Kind::Pair ? 0 : sizeof(abi::Header);
  size_t fromStart = header + (module_[field].slot * abi::kWordSize);
  return static_cast<int64_t>(fromStart) - static_cast<int64_t>(abi::tagOf(kind));
}

} // namespace ingot::backend
