#include "codegen/llvm/emit/layouts.h"

#include "codegen/analysis/queries.h"

#include <llvm/Support/xxhash.h>

#include <algorithm>
#include <bit>
#include <cassert>

namespace ingot::backend {
namespace {

/// In instructions. A smaller program is unlikely to be cut into parts.
constexpr size_t kLargeProgram = 4'000;
/// In bytes: as much of a function's source as it is known by.
constexpr size_t kHashedSource = 80;
constexpr int kMostTries = 8;

/// The first of some source, as far as a line that is not indented, and so belongs to another form.
llvm::StringRef startOfForm(llvm::StringRef source) {
  source = source.take_front(kHashedSource);
  size_t end = source.find('\n');
  while (end < source.size() && source.substr(end + 1).find_first_of(" \t") == 0)
    end = source.find('\n', end + 1);
  return source.take_front(end);
}

/// Room for twice the shapes that a large program is likely to have, and 0 for a small one.
size_t countHashedShapes(const ir::Module& module) {
  size_t instructions = 0;
  size_t shapes = std::ranges::distance(module.liveFunctions());
  SideTable<ir::LayoutId, bool> isMade;
  analysis::forEachInstruction(module, [&](ir::ValueId, const ir::Instruction& instruction) {
    ++instructions;
    if (instruction.op == ir::Op::Make && !isMade[instruction.layout()]) {
      isMade[instruction.layout()] = true;
      ++shapes;
    }
  });
  const size_t room = std::bit_ceil(2 * shapes);
  return instructions < kLargeProgram || room > abi::Header::kMaxShape / 8 ? 0 : room;
}

bool isDeclared(const ir::Layout& layout) {
  return layout.kind == Kind::Record || layout.kind == Kind::Instance;
}

} // namespace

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

Layouts::Layouts(const ir::Module& module, const Sources& sources)
    : module_(module), sources_(sources), isTaken_(countHashedShapes(module)) {
  if (!isTaken_.empty())
    isTaken_.front() = true;
  shapeNames_.resize(std::max<size_t>(isTaken_.size(), 1));
  shapeArities_.resize(shapeNames_.size());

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
  for (ir::LayoutId layout : module.layouts.ids()) {
    if (!isTaken_.empty() && isDeclared(module[layout]))
      shapeOf(layout);
  }
}

abi::ShapeId Layouts::place(std::optional<uint64_t> key) {
  for (int tried = 0; key && !isTaken_.empty() && tried < kMostTries; ++tried) {
    const uint64_t step = *key >> 32 | 1;
    const size_t shape = (*key + step * tries_[*key]++) % isTaken_.size();
    if (!isTaken_[shape]) {
      isTaken_[shape] = true;
      return shape;
    }
  }
  shapeNames_.emplace_back();
  shapeArities_.emplace_back();
  return shapeNames_.size() - 1;
}

abi::ShapeId Layouts::describe(abi::ShapeId shape, std::string_view printedForm, uint32_t arity) {
  shapeNames_[shape] = printedForm;
  shapeArities_[shape] = std::min<uint32_t>(arity, UINT8_MAX);
  return shape;
}

abi::ShapeId Layouts::shapeOf(ir::FunctionId id) {
  if (functionShapes_[id] == 0) {
    const ir::Function& function = module_[id];
    std::string key = function.name;
    if (const Span span = function.span; span.file)
      key += startOfForm(llvm::StringRef(sources_[span.file].text).substr(span.offset));
    functionShapes_[id] =
        describe(place(llvm::xxh3_64bits(key)), function.printedForm, function.arity.required);
  }
  return functionShapes_[id];
}

abi::ShapeId Layouts::shapeOf(ir::LayoutId id) {
  const ir::Layout& layout = module_[id];
  if (layout.function)
    return shapeOf(layout.function);
  if (layoutShapes_[id] == 0) {
    const auto key =
        isDeclared(layout) ? std::nullopt : std::optional(llvm::xxh3_64bits(layout.name));
    layoutShapes_[id] = describe(place(key), layout.printedForm);
  }
  return layoutShapes_[id];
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
