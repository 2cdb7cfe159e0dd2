// The state of a hash or of a random generator is often a vector of 64-bit words, and most words
// are too large for a fixnum. A vector that is given only words holds them raw, so storing one
// allocates nothing.
//
// No access tests the format. So the vectors that can reach one access form a family, and either
// all of a family are raw or none.
#include "codegen/analysis/components.h"
#include "codegen/analysis/queries.h"
#include "codegen/analysis/type_flow.h"
#include "codegen/passes/passes.h"
#include "frontend/ir/primitive.h"

#include <algorithm>

namespace ingot::passes {
namespace {

using namespace ir;

std::optional<Primitive> formForWords(const Instruction& instruction) {
  if (instruction.is(Primitive::VectorNew))
    return Primitive::VectorNewWords;
  if (instruction.is(Primitive::VectorGet))
    return Primitive::VectorGetWord;
  if (instruction.is(Primitive::VectorSet) || instruction.is(Primitive::VectorSetUnwatched))
    return Primitive::VectorSetWord;
  return std::nullopt;
}

/// Of what an access gives or stores.
const Type& elementTypeOf(const Module& module, const Instruction& access) {
  return access.is(Primitive::VectorGet) ? access.type : module[access.operands.back()].type;
}

class Families {
public:
  explicit Families(const Module& module)
      : module_(module), origins_(analysis::findArrayOrigins(module)) {
    analysis::forEachInstruction(module, [&](ValueId value, const Instruction& instruction) {
      if (formForWords(instruction))
        addAccess(value);
      else if (instruction.op == Op::Primitive && !instruction.is(Primitive::VectorLength))
        addOtherUser(instruction);
    });
  }

  /// Those of the families that can be raw, and gain from it.
  std::vector<ValueId> accessesToChange() const {
    const auto gains = [&](uint32_t node) { return nodes_[{node}].storesBignums; };
    const auto isBarred = [&](uint32_t node) { return nodes_[{node}].isBarred; };
    std::vector<ValueId> accesses;
    for (const std::vector<uint32_t>& family : analysis::componentsOf(links_))
      if (std::ranges::any_of(family, gains) && std::ranges::none_of(family, isBarred))
        for (const uint32_t node : family)
          accesses.push_back(nodes_[{node}].access);
    return accesses;
  }

private:
  /// An access, or a literal. The access that makes a vector also stands for that vector.
  struct Node {
    ValueId access;
    bool storesBignums = false;
    bool isBarred = false;
  };

  Id<Node> nodeOf(ValueId access) {
    if (!nodeIds_[access]) {
      nodeIds_[access] = nodes_.add({.access = access, .isBarred = !formForWords(module_[access])});
      links_.emplace_back();
    }
    return nodeIds_[access];
  }

  Type vectorsAt(ValueId value) const { return origins_[value] & Kind::Vector; }

  void addAccess(ValueId value) {
    const Instruction& access = module_[value];
    const Type vectors = vectorsAt(access.is(Primitive::VectorNew) ? value : access.operands[0]);
    const Id<Node> own = nodeOf(value);
    for (const Origin origin : vectors.origins()) {
      const Id<Node> maker = nodeOf({origin.index});
      links_[own.index].push_back(maker.index);
      links_[maker.index].push_back(own.index);
    }
    const Type& element = elementTypeOf(module_, access);
    nodes_[own].storesBignums = !access.is(Primitive::VectorGet) && element.needsWord();
    nodes_[own].isBarred |= !element.isWord() || !vectors.wholeKinds().isEmpty();
  }

  /// A row that takes any value reads a vector in every format. One that asks for a vector may not.
  void addOtherUser(const Instruction& user) {
    const std::vector<OperandType>& parameters = infoOf(user.primitive()).parameters;
    for (size_t i = 0; i < parameters.size(); ++i) {
      if (!parameters[i].type.is(Kind::Vector))
        continue;
      const Type vectors = vectorsAt(user.operands[i]);
      for (const Origin origin : vectors.origins())
        nodes_[nodeOf({origin.index})].isBarred = true;
    }
  }

  const Module& module_;
  const SideTable<ValueId, Type> origins_;
  Table<Node> nodes_;
  SideTable<ValueId, Id<Node>> nodeIds_;
  analysis::Graph links_;
};

} // namespace

void unboxWordVectors(Module& module) {
  bool mayGain = false;
  analysis::forEachInstruction(module, [&](ValueId, const Instruction& instruction) {
    mayGain |= formForWords(instruction) && elementTypeOf(module, instruction).needsWord();
  });
  if (!mayGain)
    return;
  for (const ValueId access : Families(module).accessesToChange())
    module[access].become(formForWords(module[access]).value());
}

} // namespace ingot::passes
