// Walks the initializers in order, keeping track of which globals have been set and of which code
// may have run. Code may run once its closure is *exposed* and a call follows. Storing a closure in
// a global does not expose it; reading that global does. So in
//
//   set_global $even, @even       ; its body reads $odd
//   set_global $odd, @odd
//   call (get_global $even)
//
// neither body counts until the call, by which time both globals are set. An instruction that may
// run a handler counts as a call.
//
// A continuation leads only to a place that has been reached before, so a global that is set here
// is set on every later visit too. But after a call that may return again, nothing runs only once.
//
// Once a thread may have started, code runs as soon as it is exposed. Nor need that thread see the
// writes of two globals in their order, so a later definition counts only if it is a constant.
#include "codegen/analysis/function_uses.h"
#include "codegen/analysis/hidden_control.h"
#include "codegen/analysis/queries.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/tools/integer_folding.h"
#include "codegen/passes/tools/rewriting.h"
#include "frontend/ir/flow_graph.h"
#include "frontend/ir/primitive.h"

#include <algorithm>
#include <utility>

namespace ingot::passes {
namespace {

using namespace ir;

struct GlobalState {
  uint32_t writeCount = 0;
  /// The last write that is certain to have run.
  ValueId definition;
  /// Whether a continuation can come back to a place before that.
  bool mayBeRedefined = false;
  /// Whether another thread may have been running at the first such write.
  bool isDefinedAmongThreads = false;
  /// Its value, if that is a constant and there is no other write.
  ValueId constant;
  /// The values written so far that nothing has read.
  std::vector<ValueId> hidden;
  bool isRead = false;
  bool isReadEarly = false;
};

/// The last block that every way to a return goes through. None if there is no return.
BlockId lastCertainBlock(const Module& module, const FlowGraph& graph) {
  BlockId last;
  for (BlockId block : graph.blocks())
    if (module[module.terminatorOf(block)].op == Op::Return)
      last = last ? graph.commonDominator(last, block) : block;
  return last;
}

/// Reverse postorder, but a block that is certain to run comes after all that can run before it,
/// such as an arm that ends in a failure.
std::vector<BlockId> orderOfWalk(const FlowGraph& graph, BlockId lastCertain) {
  std::vector<uint32_t> certainAbove(graph.blocks().size());
  for (BlockId block : graph.blocks()) {
    uint32_t& count = certainAbove[graph.position(block)];
    if (lastCertain && graph.dominates(block, lastCertain))
      ++count;
    for (BlockId child : graph.children(block))
      certainAbove[graph.position(child)] = count;
  }
  std::vector<BlockId> order = graph.blocks();
  std::ranges::sort(order, {}, [&](BlockId block) {
    return std::pair(certainAbove[graph.position(block)], graph.position(block));
  });
  return order;
}

class Folder {
public:
  explicit Folder(Module& module)
      : module_(module), control_(module), free_(analysis::findFreeValues(module)) {
    analysis::forEachInstruction(module, [&](ValueId, const Instruction& instruction) {
      if (instruction.op == Op::SetGlobal)
        ++globals_[instruction.global()].writeCount;
    });
  }

  void run() {
    for (FunctionId initializer : module_.initializers)
      walk(initializer);
    recordGlobals();
    substitution_.applyTo(module_);
  }

private:
  void walk(FunctionId initializer) {
    const FlowGraph graph(module_, initializer);
    const BlockId lastCertain = lastCertainBlock(module_, graph);
    bool runsCodeInLoop = false;
    for (BlockId block : orderOfWalk(graph, lastCertain)) {
      const bool isInLoop = graph.mayRepeat(block);
      const bool isCertain = lastCertain && graph.dominates(block, lastCertain) && !isInLoop;
      for (ValueId value : module_[block].instructions) {
        Instruction& instruction = module_[value];
        substitution_.resolveOperands(instruction);
        if (ValueId constant = evaluate(value, !isInLoop && !mayBeReentered_)) {
          substitution_.replace(value, constant);
          continue;
        }
        track(value, isCertain);
        const bool runsCode = instruction.isCall() || control_.mayRunHandler(instruction);
        runsCodeInLoop |= runsCode && isInLoop;
        if (runsCode || runsCodeInLoop || mayHaveThreads_)
          runExposed();
        mayBeReentered_ |= control_.mayReturnAgain(instruction);
      }
    }
  }

  // Constants.

  ValueId evaluate(ValueId value, bool runsOnce) {
    const Instruction& instruction = module_[value];
    if (instruction.op == Op::GetGlobal)
      return globals_[instruction.global()].constant;
    if (instruction.isAlias() && isConstant(instruction.operands[0])) {
      ValueId operand = instruction.operands[0];
      bool passes = module_[instruction.test()].contains(module_[operand].type);
      return passes || instruction.op != Op::Check ? operand : ValueId();
    }
    if (runsOnce && instruction.op == Op::Closure) {
      auto isStatic = [&](ValueId free) { return free == value || isConstant(free); };
      if (std::ranges::all_of(free_[instruction.function()], isStatic))
        return module_.staticClosure(instruction.function());
    }
    if (runsOnce && instruction.is(Primitive::MakeClass))
      return makeClass(instruction.operands);
    return foldIntegers(module_, instruction);
  }

  bool isConstant(ValueId value) { return module_.asConstant(substitution_.resolve(value)); }

  ValueId makeClass(std::span<const ValueId> operands) {
    ValueId initializerName = operands[2];
    const Instruction& members = module_[operands[4]];
    auto areConstant = [&](std::span<const ValueId> values) {
      return std::ranges::all_of(values, [&](ValueId value) { return isConstant(value); });
    };
    if (members.op != Op::Make || !areConstant(members.operands) ||
        !areConstant(operands.first(4)) || !isConstant(operands[5]))
      return {};

    Class klass = {.printedForm = operands[0], .printedInstance = operands[1]};
    if (const Constant* parent = module_.asConstant(operands[3]); parent->kind == Kind::Class) {
      klass.superclass = parent->klass();
      klass.methods = module_[klass.superclass].methods;
      klass.fieldHint = module_[klass.superclass].fieldHint;
    }
    klass.fieldHint += module_.asConstant(operands[5])->scalar;
    for (size_t i = 0; i < members.operands.size(); i += 2)
      klass.methods[members.operands[i]] = module_.asConstant(members.operands[i + 1])->function();
    if (klass.methods.contains(initializerName))
      klass.initializer = klass.methods[initializerName];
    klass.layout = module_.addLayout(Kind::Instance, module_.asConstant(klass.printedForm)->bytes,
                                     module_.asConstant(klass.printedInstance)->bytes, {});

    ClassId id = module_.classes.add(std::move(klass));
    module_[module_[id].layout].klass = id;
    return module_.staticClass(id);
  }

  // What may have run.

  void track(ValueId value, bool isCertain) {
    const Instruction& instruction = module_[value];
    if (instruction.op == Op::SetGlobal)
      write(value, isCertain);
    else if (instruction.op != Op::Make || module_[instruction.layout()].kind != Kind::Tuple)
      exposeOperands(value);
  }

  void write(ValueId value, bool isCertain) {
    GlobalState& global = globals_[module_[value].global()];
    ValueId written = module_[value].operands[0];
    if (isCertain) {
      // Nothing can have read the last value, unless its write runs again with the readers exposed.
      if (global.definition && !global.isRead && !global.mayBeRedefined) {
        substitution_.replace(global.definition, module_.absent());
        --global.writeCount;
        global.definition = {};
      }
      if (!global.definition)
        global.isDefinedAmongThreads = mayHaveThreads_;
      global.definition = value;
      global.mayBeRedefined = mayBeReentered_;
      if (global.writeCount == 1 && isConstant(written))
        global.constant = written;
    }
    (global.isRead ? exposed_ : global.hidden).push_back(written);
  }

  void read(GlobalId id) {
    GlobalState& global = globals_[id];
    global.isRead = true;
    global.isReadEarly |= !global.definition;
    for (ValueId hidden : std::exchange(global.hidden, {}))
      exposed_.push_back(hidden);
  }

  void exposeOperands(ValueId value) {
    const Instruction& instruction = module_[value];
    exposed_.insert(exposed_.end(), instruction.operands.begin(), instruction.operands.end());
    mayHaveThreads_ |= instruction.is(Primitive::StartThread);
    if (instruction.op == Op::GetGlobal)
      read(instruction.global());
  }

  /// Assumes that everything exposed so far runs.
  void runExposed() {
    while (!exposed_.empty()) {
      ValueId value = substitution_.resolve(exposed_.back());
      exposed_.pop_back();
      if (std::exchange(hasRun_[value], true))
        continue;
      const Constant* constant = module_.asConstant(value);
      if (FunctionId function = analysis::functionNamedBy(module_, value)) {
        analysis::forEachInstruction(module_, function,
                                     [&](ValueId inner, const auto&) { exposeOperands(inner); });
      } else if (constant && constant->kind == Kind::Class) {
        for (FunctionId method : analysis::functionsOf(module_[constant->klass()]))
          exposed_.push_back(module_.staticClosure(method));
      } else if (module_[value].op == Op::Make) { // A class's methods wait in their tuple.
        exposeOperands(value);
      }
    }
  }

  void recordGlobals() {
    for (GlobalId id : module_.globals.ids()) {
      const GlobalState& global = globals_[id];
      module_[id].isSetBeforeUse |= global.definition && !global.isReadEarly &&
                                    (global.constant || !global.isDefinedAmongThreads);
    }

    analysis::forEachInstruction(module_, [&](ValueId value, Instruction& instruction) {
      if (instruction.op != Op::GetGlobal || substitution_.isReplaced(value))
        return;
      ValueId constant = globals_[instruction.global()].constant;
      bool isSet = module_[instruction.global()].isSetBeforeUse;
      if (constant && isSet)
        substitution_.replace(value, constant);
      else if (constant)
        instruction.type = module_[constant].type | Kind::Absent;
      else if (isSet)
        instruction.type = instruction.type - Kind::Absent;
    });
  }

  Module& module_;
  const analysis::HiddenControl control_;
  analysis::FreeValues free_;
  Substitution substitution_;
  SideTable<GlobalId, GlobalState> globals_;
  std::vector<ValueId> exposed_;
  SideTable<ValueId, bool> hasRun_;
  /// Whether the walk has passed a call that may return again.
  bool mayBeReentered_ = false;
  bool mayHaveThreads_ = false;
};

} // namespace

void foldTopLevel(Module& module) {
  Folder(module).run();
}

} // namespace ingot::passes
