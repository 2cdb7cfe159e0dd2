// The code before a loop that picks its fast version.
//
// It computes the loop's invariants early. Nothing that the loop knows from its own branches holds
// there, so each step first tests whatever it relies on.
#pragma once

#include "codegen/passes/loops/loop_survey.h"
#include "frontend/ir/arithmetic.h"
#include "frontend/ir/builder.h"

namespace ingot::passes {

class EntryTest {
public:
  /// Writes the test through the builder, given the counter's first value. It jumps to `otherwise`
  /// unless all of the survey's checks would pass on every trip, and its raw arrays are now raw.
  EntryTest(const LoopSurvey& survey, ir::Builder& builder, ir::ValueId start,
            ir::BlockId otherwise);

  // These are fixnums, even if the counter is a float. The stride is negative if it counts down.
  ir::ValueId start() const { return ends_[0].counter; }
  ir::ValueId stride() const { return stride_; }
  ir::ValueId trips() const { return trips_; }

  /// What has been computed for the invariants, by their roots.
  const std::map<ir::ValueId, ir::ValueId>& invariants() const { return invariants_; }
  /// The fixnum for an invariant part of an index.
  ir::ValueId wholeOf(ir::ValueId invariant) const { return wholes_.at(survey_.rootOf(invariant)); }

private:
  /// The first or the last trip, and the linear values on it.
  struct End {
    ir::ValueId counter;
    std::unordered_map<ir::ValueId, ir::ValueId> values;
  };

  void require(ir::ValueId condition, bool expected = true);
  ir::ValueId emit(ir::Primitive primitive, const ir::ValueList& operands);
  ir::ValueId as(ir::ValueId value, KindSet kinds);
  ir::ValueId modest(ir::ValueId fixnum);
  ir::ValueId combine(const ir::RingOperation& operation, ir::ValueId left, ir::ValueId right);
  ir::ValueId toWhole(ir::ValueId number, bool isFloat);

  ir::ValueId invariant(ir::ValueId value);
  ir::ValueId invariantAs(ir::ValueId value, KindSet kinds);
  ir::ValueId compute(const ir::Instruction& instruction);
  ir::ValueId computeElement(const ir::Instruction& get);
  void requireApart(ir::ValueId array, const std::set<ir::ValueId>& others);
  ir::ValueId linearAt(End& end, ir::ValueId value, bool isFloat);

  ir::ValueId wholeLimit();
  void countTrips(ir::ValueId start);
  void decide(const ir::Instruction& check);

  const LoopSurvey& survey_;
  ir::Builder& builder_;
  ir::Module& module_;
  ir::BlockId otherwise_;

  std::array<End, 2> ends_;
  ir::ValueId stride_;
  ir::ValueId trips_;
  std::map<ir::ValueId, ir::ValueId> invariants_;
  std::unordered_map<ir::ValueId, ir::ValueId> wholes_;
  /// The arrays from which elements have been read early.
  std::set<ir::ValueId> readArrays_;
};

} // namespace ingot::passes
