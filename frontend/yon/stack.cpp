#include "frontend/yon/stack.h"

#include <algorithm>

namespace ingot::yon {

std::vector<ValueId> valuesOf(std::span<const Slot> slots) {
  std::vector<ValueId> values(slots.size());
  std::ranges::transform(slots, values.begin(), &Slot::value);
  return values;
}

std::vector<Slot> Stack::take(size_t count) {
  while (slots_.size() < count)
    slots_.insert(slots_.begin(), {code_.popReal(), true});
  std::vector<Slot> top(slots_.end() - count, slots_.end());
  slots_.resize(slots_.size() - count);
  return top;
}

std::vector<ValueId> Stack::pop(size_t count) {
  const ir::Type present = ir::Type::anyBut(Kind::Absent);
  std::vector<ValueId> values;
  for (const Slot slot : take(count)) {
    if (!slot.mayBeHole) {
      values.push_back(slot.value);
    } else if (values.empty()) {
      const std::string wanted = count == 1 ? "a value" : std::to_string(count) + " values";
      values.push_back(code_.check(slot.value, present, "stack underflow: " + code_.needs(wanted)));
    } else {
      values.push_back(code_.narrow(slot.value, present));
    }
  }
  return values;
}

void Stack::spill(size_t kept) {
  const auto end = slots_.end() - kept;
  std::for_each(slots_.begin(), end, [&](Slot slot) { code_.pushReal(slot.value); });
  slots_.erase(slots_.begin(), end);
}

std::array<Stack::Path, 2> Stack::branch(ValueId condition) {
  const auto [whenTrue, whenFalse] = code_.branch(condition);
  return {Path{whenTrue, slots_}, Path{whenFalse, slots_}};
}

void Stack::resume(const Path& path) {
  code_.moveTo(path.block);
  slots_ = path.slots;
}

bool Stack::join(std::vector<Path> paths) {
  if (paths.size() < 2) {
    if (!paths.empty())
      resume(paths.front());
    return !paths.empty();
  }

  // In static code the heights are equal.
  const size_t height = std::min(paths[0].slots.size(), paths[1].slots.size());
  for (Path& path : paths) {
    resume(path);
    spill(height);
    path = leave();
  }

  const ir::BlockId joined = code_.addBlock("joined");
  std::array<std::vector<ValueId>, 2> arguments;
  for (size_t i = 0; i < height; ++i) {
    const Slot first = paths[0].slots[i];
    const Slot second = paths[1].slots[i];
    slots_[i].mayBeHole = first.mayBeHole || second.mayBeHole;
    if (first.value != second.value) {
      slots_[i].value = code_.module().addParameter(joined);
      arguments[0].push_back(first.value);
      arguments[1].push_back(second.value);
    }
  }
  for (const size_t side : {0, 1}) {
    code_.moveTo(paths[side].block);
    code_.jump(joined, arguments[side]);
  }
  code_.moveTo(joined);
  return true;
}

std::vector<Slot> Stack::jumpTo(const Loop& loop, ValueId counter) {
  if (!loop.carried)
    spill();
  std::vector<Slot> carried = take(loop.carried.value_or(0));
  std::vector<ValueId> arguments = valuesOf(carried);
  if (counter)
    arguments.push_back(counter);
  code_.jump(loop.header, arguments);
  return carried;
}

Stack::Loop Stack::enterLoop(std::optional<uint32_t> carried, ValueId counter) {
  Loop loop = {.header = code_.addBlock("loop"), .carried = carried};
  for (const Slot slot : jumpTo(loop, counter))
    push({code_.module().addParameter(loop.header), slot.mayBeHole});
  if (counter)
    loop.counter = code_.module().addParameter(loop.header, "counter");
  code_.moveTo(loop.header);
  return loop;
}

void Stack::repeat(const Loop& loop, ValueId counter) {
  jumpTo(loop, counter);
}

} // namespace ingot::yon
