// How the IR's layouts become objects: their shapes, headers and the positions of their fields.
#pragma once

#include "frontend/ir/module.h"
#include "runtime/abi/object.h"

#include <unordered_map>

namespace ingot::backend {

/// The layouts of the records that pass a test, if they are so many that it compares shapes with
/// ranges. Otherwise none.
std::vector<ir::LayoutId> manyRecordsIn(const ir::Type& test);

class Layouts {
public:
  Layouts(const ir::Module& module, const Sources& sources);

  /// Shapes are numbered on first use, but those of `manyRecordsIn` a test come first, and in the
  /// order of their layouts. So the adjacent layouts of a family are one range.
  ///
  /// In a large program, one more closure must not renumber the rest, or no part would stay in the
  /// cache. There, records and instances are in the order of their layouts, where LLVM can still
  /// make a jump table of them, and other shapes are placed by a hash of their source.
  abi::ShapeId shapeOf(ir::FunctionId function);
  abi::ShapeId shapeOf(ir::LayoutId layout);
  /// How the objects of each shape print.
  const std::vector<std::string_view>& shapeNames() const { return shapeNames_; }
  /// As `ingot_shape_arities`.
  const std::vector<uint8_t>& shapeArities() const { return shapeArities_; }
  /// As `ingot_shape_word_slots`.
  std::vector<uint16_t> shapeWordSlots() const;

  /// The number of words after the header.
  uint32_t slotCount(ir::LayoutId layout) const;
  /// In bytes.
  size_t sizeOf(ir::LayoutId layout) const;
  /// Of any layout but that of pairs. The `changingBitsOf` it are clear.
  abi::Header headerOf(ir::LayoutId layout);
  /// The bit of a header that says that the field is raw.
  uint64_t rawBitOf(ir::FieldId field) const;
  /// Those that depend on what the object holds.
  uint64_t changingBitsOf(ir::LayoutId layout) const;

  /// In bytes, from a tagged pointer to the object.
  int64_t offsetOf(ir::FieldId field) const;

private:
  /// A shape that is free. With no key it is the next.
  abi::ShapeId place(std::optional<uint64_t> key);
  abi::ShapeId describe(abi::ShapeId shape, std::string_view printedForm, uint32_t arity = 0);

  const ir::Module& module_;
  const Sources& sources_;
  /// A flag for each of the first shapes, which are placed by hashing.
  std::vector<bool> isTaken_;
  /// How many places have been tried for each key.
  std::unordered_map<uint64_t, uint64_t> tries_;
  SideTable<ir::FieldId, Kind> ownerKinds_;
  SideTable<ir::FunctionId, abi::ShapeId> functionShapes_;
  SideTable<ir::LayoutId, abi::ShapeId> layoutShapes_;
  std::vector<std::string_view> shapeNames_;
  std::vector<uint8_t> shapeArities_;
};

} // namespace ingot::backend
