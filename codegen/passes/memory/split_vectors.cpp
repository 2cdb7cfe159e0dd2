// A short vector often serves as a point or a colour. If it is only ever indexed by constants, each
// element is a variable of its own, which `replaceScalars` can keep in a register:
//
//   %v = vector_new 2, %x               %first = make cell(%x)
//   vector_set %v, 1, %y       =>       %second = make cell(%x)
//   %z = vector_get %v, 0               store %second, %y
//                                       %z = load %first
#include "codegen/analysis/queries.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/tools/rewriting.h"
#include "frontend/ir/primitive.h"

#include <map>

namespace ingot::passes {
namespace {

using namespace ir;

constexpr int64_t kLongestSplit = 16;

/// Nothing unless the value is a constant from 0 to below the limit.
std::optional<size_t> constantBelow(const Module& module, ValueId value, int64_t limit) {
  const Constant* constant = module.asConstant(value);
  if (constant == nullptr || constant->kind != Kind::Fixnum || constant->scalar < 0 ||
      constant->scalar >= limit)
    return std::nullopt;
  return constant->scalar;
}

struct Access {
  ValueId instruction;
  size_t index;
};

struct Candidate {
  size_t length = 0;
  std::vector<Access> accesses;
  bool isUsedWhole = false;
};

std::map<ValueId, Candidate> findCandidates(const Module& module) {
  std::map<ValueId, Candidate> candidates;
  analysis::forEachInstruction(module, [&](ValueId value, const Instruction& user) {
    for (size_t i = 0; i < user.operands.size(); ++i) {
      const Instruction& maker = module[user.operands[i]];
      const std::optional<size_t> length =
          maker.is(Primitive::VectorNew)
              ? constantBelow(module, maker.operands[0], kLongestSplit + 1)
              : std::nullopt;
      if (!length)
        continue;
      Candidate& candidate = candidates[user.operands[i]];
      candidate.length = *length;
      const bool isAccess =
          i == 0 && (user.is(Primitive::VectorGet) || user.is(Primitive::VectorSet));
      const std::optional<size_t> index =
          isAccess ? constantBelow(module, user.operands[1], static_cast<int64_t>(*length))
                   : std::nullopt;
      if (index)
        candidate.accesses.push_back({value, *index});
      else
        candidate.isUsedWhole = true;
    }
  });
  return candidates;
}

void split(Module& module, ValueId vector, const Candidate& candidate) {
  ValueList cells;
  while (cells.size() < candidate.length) {
    const LayoutId layout = module.addCellLayout("element");
    cells.push_back(insertBefore(module, vector,
                                 {.op = Op::Make,
                                  .immediate = layout.index,
                                  .operands = {module[vector].operands[1]},
                                  .type = module.typeOf(layout)}));
  }
  for (const auto& [value, index] : candidate.accesses) {
    noteChange(module, module.ownerOf(value));
    Instruction& access = module[value];
    const bool stores = access.is(Primitive::VectorSet);
    access.op = stores ? Op::Store : Op::Load;
    access.immediate = module[module[cells[index]].layout()].fields[0].index;
    access.operands =
        stores ? ValueList{cells[index], access.operands[2]} : ValueList{cells[index]};
  }
  noteChange(module, module.ownerOf(vector));
  module[module[vector].block].instructions.eraseAll(vector);
}

} // namespace

void splitVectors(Module& module) {
  for (const auto& [vector, candidate] : findCandidates(module))
    if (!candidate.isUsedWhole)
      split(module, vector, candidate);
}

} // namespace ingot::passes
