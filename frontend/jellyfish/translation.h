// The functions that the forms of one module become, each made once and lowered in its turn.
//
// A call whose head may be a special cannot know what its operands are for. It passes such a head
// to its *dispatcher*, which has a case for each special that the program uses as a value. To keep
// that linear, a dispatcher holds no copy of an operand, but calls the operand's *thunk*, and so
// does a thunk for the parts of its form. Both run in their caller's frame, and have a parameter
// that says whether they are in tail position.
#pragma once

#include "frontend/jellyfish/activities.h"
#include "frontend/jellyfish/code.h"

#include <deque>

namespace ingot::jellyfish {

class Lowering;

using reader::DatumId;
using Forms = std::span<const DatumId>;

/// How a function runs the lists among the parts of its form.
enum class Parts : uint8_t { Inline, ByThunk };

struct Callee {
  ValueId function;
  ActivityId activity;
};

class Translation {
public:
  explicit Translation(Unit& owner);

  /// Adds an initializer that runs the form, and at the REPL prints its value.
  void addTopLevel(DatumId form);
  /// Adds an initializer that gives the function of an outline: see evaluation.h.
  void addOutline(DatumId form);
  /// Lowers what is still due. Of a whole program, it also optimises the bindings.
  void finish();
  /// Tells `eval` which quoted forms have native code.
  void registerCompiledForms(Code& code);

  // For the lowering of forms.

  Callee functionOf(const FunctionForm& form, std::string_view name, Parts parts);
  /// (isTail)
  Callee thunkOf(DatumId form, ir::FunctionId user);
  /// (head, isTail)
  Callee dispatcherOf(DatumId form, ir::FunctionId user);

  /// What stands for the callee of a call that knows only how many operands it has.
  ActivityId unknownCallee(size_t operandCount);
  ActivityId evaluator() const { return evaluator_; }
  ActivityId listing() const { return listing_; }
  /// Says that a function can be the callee of such a call.
  void noteEscape(const FunctionForm& form, ActivityId activity);

  bool isHole(DatumId form) const;
  /// The form as a value.
  ValueId datumOf(Code& code, DatumId form);
  ValueId listOf(Code& code, Forms forms, ValueId first = {});
  /// Says that the program can get hold of the form.
  void noteQuoted(DatumId form);

  Unit& unit;
  Activities activities;

private:
  using Body = std::function<void(Lowering&, Code&)>;

  Callee addFunction(std::string name, DatumId form, ir::Arity arity, Parts parts, Body body);
  void noteSymbols(DatumId form);
  void compileQuoted(DatumId form);
  void connectStandIns();

  std::map<std::pair<DatumId, DatumId>, Callee> functions_;
  std::map<DatumId, Callee> thunks_;
  std::map<DatumId, Callee> dispatchers_;
  std::map<DatumId, Callee> compiledForms_;
  /// Inline bodies go first, so that each function that can have one does.
  std::map<Parts, std::deque<std::function<void()>>> due_;

  ActivityId evaluator_;
  ActivityId listing_;
  std::map<size_t, ActivityId> unknownCallees_;
  std::map<ActivityId, Forms> escapingParameters_;

  SideTable<DatumId, ValueId> constants_;
  SideTable<DatumId, bool> isQuoted_;
  /// Of an outline: its function, whose entry block makes the closures that capture its holes.
  std::optional<Code> outline_;
};

} // namespace ingot::jellyfish
