// A counted loop over arrays gets a second version, and a test before it that picks one:
//
//   for i from a below b:                 if 0 <= a, b <= length v, and v can be made raw:
//     check 0 <= i < length v        =>     for t from 0 below b - a:
//     v[i] = box(unbox(v[i]) * k)             raw v[a + t] = raw v[a + t] * k
//                                         else: the loop as it was
//
// The fast version is taken only if none of the checks that it lacks could fail on any trip, so an
// error still comes at the same point. What is left is plain enough for LLVM to vectorise.
#include "codegen/analysis/elements.h"
#include "codegen/analysis/hidden_control.h"
#include "codegen/analysis/queries.h"
#include "codegen/analysis/type_flow.h"
#include "codegen/passes/loops/entry_test.h"
#include "codegen/passes/loops/loop_copy.h"
#include "codegen/passes/loops/raw_arrays.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/tools/rewriting.h"

#include <algorithm>

namespace ingot::passes {
namespace {

using namespace ir;

/// A loop must save one instruction in this many.
constexpr size_t kInstructionsPerSaving = 4;
/// All the copies together may have this many instructions, and a share of the program's.
constexpr size_t kBaseBudget = 1500;
constexpr size_t kBudgetDivisor = 20;
/// What a test before a loop counts for.
constexpr size_t kSizeOfTest = 40;
/// LLVM unrolls a loop that is known to be this short.
constexpr int64_t kFewTrips = 8;

/// Takes the checks out of the twin of a loop.
class FastVersion {
public:
  FastVersion(Module& module, const LoopSurvey& survey, const EntryTest& test, const LoopCopy& twin)
      : module_(module), survey_(survey), test_(test), twin_(twin) {}

  /// Ends the entry test with a jump to the twin.
  void enter(Builder& builder, ValueList arguments) {
    countTrips();
    for (ValueId access : survey_.strides)
      module_[twin_[access]].operands[1] = plainIndex(module_[access].operands[1], twin_[access]);
    for (ValueId check : survey_.checks)
      pass(check);
    for (const auto& [root, early] : test_.invariants())
      if (!survey_.isOutside(root))
        rename(module_[twin_[root]], early);
    for (const std::vector<ValueId>& accesses : std::views::values(survey_.rawArrays))
      std::ranges::for_each(accesses, [&](ValueId access) { makeRaw(access); });

    arguments.push_back(module_.fixnum(0));
    builder.jump(twin_[survey_.loop.header], std::move(arguments));
  }

private:
  ValueId insert(ValueId next, Primitive primitive, const ValueList& operands) {
    return insertPrimitive(module_, next, primitive, operands, infoOf(primitive).result.type);
  }

  /// Counts the trips from zero, and derives the loop's own counter from that.
  void countTrips() {
    const analysis::Counter& counter = survey_.counter;
    const BlockId header = twin_[survey_.loop.header];
    const ValueId trip = module_.addParameter(header, "trip");
    module_[trip].type = Range{0, kMaxIndex};
    for (ValueId jump : survey_.loop.backJumps) {
      const ValueId next = insert(twin_[jump], Primitive::IndexAdd, {trip, module_.fixnum(1)});
      module_[twin_[jump]].operands.push_back(next);
    }

    const ValueId first = module_[header].instructions.front();
    const ValueId travel = insert(first, Primitive::IndexMultiply, {trip, test_.stride()});
    wholeCounter_ = insert(first, Primitive::IndexAdd, {test_.start(), travel});
    // A float may have started as minus zero, so it goes on counting for itself.
    if (!counter.isFloat) {
      module_[wholeCounter_].type = module_[counter.parameter].type & Kind::Fixnum;
      for (BlockId block : survey_.loop.blocks)
        for (ValueId value : module_[twin_[block]].instructions)
          std::ranges::replace(module_[value].operands, twin_[counter.parameter], wholeCounter_);
    }

    Instruction& branch = module_[twin_[counter.branch]];
    branch.operands = {
        insert(twin_[counter.branch], Primitive::FixnumInBounds, {trip, test_.trips()})};
    if (branch.targets[0] != twin_[counter.body])
      std::swap(branch.targets[0], branch.targets[1]);
  }

  /// Computes a linear value before `user`, with neither tags nor floats.
  ValueId plainIndex(ValueId value, ValueId user) {
    const ValueId root = survey_.rootOf(value);
    if (root == survey_.counter.parameter)
      return wholeCounter_;
    if (survey_.isInvariant(root))
      return test_.wholeOf(root);
    const std::pair key = {module_[user].block, root};
    if (const auto known = plainIndices_.find(key); known != plainIndices_.end())
      return known->second;

    const Instruction& instruction = module_[root];
    ValueId result = plainIndex(instruction.operands[0], user);
    const auto form =
        survey_.counter.isFloat ? &RingOperation::onFloats : &RingOperation::onFixnums;
    if (const RingOperation* operation = ringOperationOf(instruction, form))
      result =
          insert(user, operation->onIndices, {result, plainIndex(instruction.operands[1], user)});
    return plainIndices_[key] = result;
  }

  void pass(ValueId original) {
    Instruction& check = module_[twin_[original]];
    if (check.op == Op::Check)
      rename(check, check.operands[0]);
    else
      check.operands = {module_.boolean(survey_.loop.contains(module_[original].targets[0]))};
  }

  /// Makes an instruction an alias of a value that it is known to equal.
  void rename(Instruction& instruction, ValueId value) {
    instruction.op = Op::Narrow;
    instruction.immediate = module_.tests.add(instruction.type).index;
    instruction.operands = {value};
  }

  void makeRaw(ValueId original) {
    const analysis::ElementAccess& access = *analysis::elementAccessOf(module_[original]);
    Instruction& instruction = module_[twin_[original]];
    if (!access.stores)
      instruction.type = Kind::Float;
    // One that has been read early is a float too.
    if (instruction.op == Op::Primitive)
      instruction.become(access.stores ? access.raw->set : access.raw->get);
  }

  Module& module_;
  const LoopSurvey& survey_;
  const EntryTest& test_;
  const LoopCopy& twin_;
  ValueId wholeCounter_;
  /// Those that each block has computed. Its accesses come in order.
  std::map<std::pair<BlockId, ValueId>, ValueId> plainIndices_;
};

void addFastVersion(Module& module, const LoopSurvey& survey) {
  const analysis::Loop& loop = survey.loop;
  const FunctionId function = module[loop.header].function;
  LoopCopy twin(module, loop);

  const BlockId choice = module.addBlock(function, "choose");
  for (ValueId parameter : module[loop.header].parameters)
    module[module.addParameter(choice, module[parameter].name)].type = module[parameter].type;
  for (ValueId jump : loop.entries)
    module[jump].targets[0] = choice;
  const ValueList arguments = module[choice].parameters;
  const SiteId site = module[survey.counter.branch].site;
  const BlockId checked = module.addBlock(function, "checked");
  Builder(module, checked, site).jump(loop.header, arguments);

  Builder builder(module, choice, site);
  const EntryTest test(survey, builder, arguments[survey.counter.position], checked);
  FastVersion(module, survey, test, twin).enter(builder, arguments);
  twin.mergeResults();
  // The test has bounded its trips.
  for (ValueId poll : survey.polls)
    module[module[twin[poll]].block].instructions.eraseAll(twin[poll]);
}

/// An array changes its form in place, which no other thread must see.
class Surveyor {
public:
  explicit Surveyor(const Module& module) : module_(module) {
    if (analysis::mayStartThreads(module))
      origins_ = analysis::findArrayOrigins(module);
  }

  std::optional<LoopSurvey> survey(const FlowGraph& graph, BlockId header) const {
    std::optional<LoopSurvey> survey = LoopSurvey::of(module_, graph, header);
    if (survey && origins_) {
      std::erase_if(survey->rawArrays, [&origins = *origins_](const auto& entry) {
        const Type& array = origins[entry.first];
        return array.isNone() || !array.wholeKinds().isEmpty();
      });
    }
    return survey;
  }

private:
  const Module& module_;
  std::optional<SideTable<ValueId, Type>> origins_;
};

bool isWorthVersioning(const Module& module, const LoopSurvey& survey) {
  const Type& counted = module[survey.counter.parameter].type;
  const std::optional<int64_t> limit = analysis::wholeConstant(module, survey.counter.limit);
  const bool isShort = survey.counter.isFloat
                           ? limit && !survey.counter.countsDown && *limit <= kFewTrips
                           : counted.range().high - counted.range().low <= kFewTrips;
  return !isShort && survey.gain() * kInstructionsPerSaving >= survey.size;
}

/// The headers of the loops that are worth it, those that gain most first.
std::vector<BlockId> findCandidates(const Module& module, const Surveyor& surveyor) {
  std::vector<std::pair<size_t, BlockId>> found;
  const auto accessesElement = [](const Instruction& instruction) {
    return analysis::elementAccessOf(instruction) != nullptr;
  };
  for (FunctionId function : module.liveFunctions()) {
    if (module[function].isCold || analysis::isWhollyLibrary(module, function) ||
        analysis::selectBackwards(module, function, accessesElement).empty())
      continue;
    const FlowGraph graph(module, function);
    for (BlockId block : graph.blocks()) {
      const std::optional<LoopSurvey> survey = surveyor.survey(graph, block);
      if (survey && isWorthVersioning(module, *survey))
        found.emplace_back(survey->gain(), block);
    }
  }
  std::ranges::sort(found, std::greater());
  const auto headers = std::views::values(found);
  return {headers.begin(), headers.end()};
}

} // namespace

void versionLoops(Module& module) {
  const Surveyor surveyor(module);
  const std::vector<BlockId> headers = findCandidates(module, surveyor);
  if (headers.empty())
    return;
  size_t budget = kBaseBudget;
  for (FunctionId function : module.liveFunctions())
    budget += analysis::sizeOf(module, function) / kBudgetDivisor;

  bool hasRawArrays = false;
  for (BlockId header : headers) {
    // Another loop's new version may have renamed this one's invariants.
    const std::optional<LoopSurvey> survey =
        surveyor.survey(FlowGraph(module, module[header].function), header);
    if (!survey)
      continue;
    if (survey->size + kSizeOfTest > budget)
      break;
    budget -= survey->size + kSizeOfTest;
    hasRawArrays |= !survey->rawArrays.empty();
    addFastVersion(module, *survey);
  }
  if (hasRawArrays)
    allowForRawArrays(module);
  simplify(module);
}

} // namespace ingot::passes
