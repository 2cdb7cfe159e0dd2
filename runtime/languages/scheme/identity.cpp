// Numbers that stand for objects, whose addresses cannot, since they move.

#include "runtime/abi/primitives.h"
#include "runtime/gc/weak_table.h"

namespace ingot::runtime {

extern "C" int64_t ingot_identity_number(abi::Value object) {
  static constinit gc::WeakTable numbered(gc::WeakTable::Key::Object);
  static int64_t nextNumber = 0;

  const Held turn = numbered.takeTurn();
  if (const auto* entry = numbered.find(object.bits, [](const auto& /*entry*/) { return true; }))
    return static_cast<int64_t>(entry->word);
  numbered.add(object, nextNumber);
  return nextNumber++;
}

} // namespace ingot::runtime
