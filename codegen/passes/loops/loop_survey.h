// What a counted loop does, as far as a test before it can know.
#pragma once

#include "codegen/analysis/loops.h"

#include <set>
#include <unordered_map>

namespace ingot::passes {

class LoopSurvey {
public:
  /// Nothing unless the block heads a small counted loop, which makes no call and changes memory
  /// only through stores that it shows.
  static std::optional<LoopSurvey> of(const ir::Module& module, const ir::FlowGraph& graph,
                                      ir::BlockId header);

  bool isOutside(ir::ValueId value) const { return !loop.contains((*module_)[value].block); }
  /// The value without the aliases that the loop gives it.
  ir::ValueId rootOf(ir::ValueId value) const;

  /// Whether it is the same on every trip, and can be computed before the first. An element is, on
  /// condition that its array is none of `storedArrays`.
  bool isInvariant(ir::ValueId value) const;
  /// Whether it is a constant times the counter, plus a constant, where invariants count as
  /// constants. Its values on all trips then lie between those on the first and the last.
  bool isLinear(ir::ValueId value) const;

  /// Roughly how many instructions a trip saves in the fast version.
  size_t gain() const;

  analysis::Loop loop;
  analysis::Counter counter;
  size_t size = 0;

  /// The `check`s and the branches out of the loop that the test can decide for all trips.
  std::vector<ir::ValueId> checks;
  /// The accesses of elements that any trip may make, whose indices are linear and vary.
  std::vector<ir::ValueId> strides;
  std::vector<ir::ValueId> polls;
  /// The roots of the vectors and lists that it stores in, and of those among them in which it may
  /// store something other than a float.
  std::set<ir::ValueId> storedArrays;
  std::set<ir::ValueId> taggedArrays;
  /// For the root of each array that is best raw, the accesses of it.
  std::map<ir::ValueId, std::vector<ir::ValueId>> rawArrays;

private:
  LoopSurvey(const ir::Module& module, analysis::Loop loop, const analysis::Counter& counter)
      : loop(std::move(loop)), counter(counter), module_(&module) {}

  bool noteEffects(ir::ValueId value);
  bool computeInvariance(const ir::Instruction& instruction) const;
  bool isLinearOperation(const ir::Instruction& instruction, bool multiplies) const;
  bool canDecide(const ir::Instruction& check, bool isInBody) const;
  bool isSkippedOnlyByData(const ir::FlowGraph& graph, ir::BlockId block) const;
  void findChecks(const ir::FlowGraph& graph);
  bool leavesEarly() const;
  void findRawArrays();

  const ir::Module* module_;
  std::vector<ir::ValueId> accesses_;
  std::set<ir::FieldId> storedFields_;
  std::set<ir::GlobalId> storedGlobals_;
  /// The elements that must be floats for the loop to go on at speed.
  std::set<ir::ValueId> testedForFloat_;
  bool areStoredArraysInvariant_ = true;
  mutable std::unordered_map<ir::ValueId, bool> isInvariant_;
  mutable std::unordered_map<ir::ValueId, bool> isLinear_;
};

} // namespace ingot::passes
