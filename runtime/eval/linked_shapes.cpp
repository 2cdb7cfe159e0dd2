#include "runtime/eval/linked_shapes.h"

#include "runtime/gc/space.h"
#include "runtime/objects/shapes.h"

#include <unordered_map>

namespace ingot::eval {
namespace {

/// The least that their number grows between searches for those that are unused.
constexpr size_t kLeastGrowthOfShapes = 4096;
/// A search reads the whole heap, so each new shape pays for this many bytes of that.
constexpr size_t kHeapBytesPerShape = 4096;

struct SharedShapes {
  struct Shape {
    abi::ShapeId id = 0;
    size_t moduleCount = 0;
  };

  std::unordered_map<std::string, Shape> byKey;
  std::vector<abi::ShapeId> unused;
  size_t survivorCount = 0;
};

SharedShapes& sharedShapes() {
  [[clang::no_destroy]] static SharedShapes instance;
  return instance;
}

/// By shape, whether an old object has it.
std::vector<bool> findShapesInHeap() {
  std::vector<bool> isFound(abi::Header::kMaxShape + 1);
  gc::space::forEachBlock([&](gc::Address block) {
    gc::Marks::forEach({block, block + gc::kBlockSize}, [&](gc::Address object) {
      if (!gc::isPairAt(object) && gc::headerAt(object).format() == abi::Format::Shaped)
        isFound[gc::headerAt(object).shape()] = true;
    });
  });
  return isFound;
}

} // namespace

LinkedShapes::~LinkedShapes() {
  for (size_t* count : moduleCounts_)
    --*count;
}

abi::ShapeId LinkedShapes::add(std::string key, std::string_view printedForm, uint32_t arity) {
  SharedShapes& shared = sharedShapes();
  SharedShapes::Shape& shape = shared.byKey[std::move(key)];
  if (shape.id == 0 && shared.unused.empty()) {
    shape.id = runtime::addShape(printedForm, arity);
  } else if (shape.id == 0) {
    shape.id = shared.unused.back();
    shared.unused.pop_back();
    runtime::reuseShape(shape.id, printedForm, arity);
  }
  ++shape.moduleCount;
  moduleCounts_.push_back(&shape.moduleCount);
  return shape.id;
}

bool LinkedShapes::haveGrown() {
  const SharedShapes& shared = sharedShapes();
  const size_t allowance = std::max(
      {kLeastGrowthOfShapes, shared.survivorCount, gc::space::oldSize() / kHeapBytesPerShape});
  return shared.byKey.size() > shared.survivorCount + allowance;
}

void LinkedShapes::freeUnused() {
  SharedShapes& shared = sharedShapes();
  const std::vector<bool> isInHeap = findShapesInHeap();
  std::erase_if(shared.byKey, [&](const auto& entry) {
    const auto [id, moduleCount] = entry.second;
    const bool isUnused = moduleCount == 0 && !isInHeap[id];
    if (isUnused)
      shared.unused.push_back(id);
    return isUnused;
  });
  shared.survivorCount = shared.byKey.size();
}

} // namespace ingot::eval
