#include "codegen/analysis/usual_floats.h"

#include "codegen/analysis/hidden_control.h"
#include "codegen/analysis/queries.h"

#include <unordered_set>

namespace ingot::analysis {
namespace {

using namespace ir;

/// At least one load of a field in this many must be tested for a float.
constexpr size_t kLoadsPerTest = 3;

/// A place that inference has not seen, as in an unoptimised program, is left alone.
bool isMixed(const Type& type) {
  return type.mayBe(Kind::Float) && !type.is(Kind::Float) && type != Type::any();
}

class FloatFinder {
public:
  explicit FloatFinder(const Module& module) : module_(module) {}

  UsualFloats run() {
    for (FunctionId function : module_.liveFunctions())
      if (!module_[function].isCold)
        forEachInstruction(module_, function, [&](ValueId value, auto&) { survey(value); });

    spread(wanted_, sources_);
    chooseFields();
    for (auto [field, value] : stores_)
      if (isChosen_[field])
        wanted_.insert(value);
    spread(wanted_, sources_);

    for (ValueId load : loads_)
      if (isChosen_[module_[load].field()])
        supplied_.insert(load);
    spread(supplied_, destinations_);
    for (ValueId value : wanted_)
      if (sources_.contains(value) && supplied_.contains(value))
        result_.parameters.push_back(value);
    return std::move(result_);
  }

private:
  using Values = std::unordered_set<ValueId>;
  using Edges = std::unordered_map<ValueId, std::vector<ValueId>>;

  void survey(ValueId value) {
    const Instruction& instruction = module_[value];
    const auto root = [&](size_t index) {
      return withoutAliases(module_, instruction.operands[index]);
    };
    switch (instruction.op) {
    case Op::Is:
    case Op::Check:
      if (module_[instruction.test()].is(Kind::Float))
        wanted_.insert(root(0));
      return;
    case Op::Load:
      return loads_.push_back(value);
    case Op::Store:
      return stores_.push_back({instruction.field(), root(1)});
    case Op::Make:
      for (size_t i = 0; i < instruction.operands.size(); ++i)
        stores_.push_back({module_[instruction.layout()].fields[i], root(i)});
      return;
    case Op::Jump:
      for (size_t i = 0; i < instruction.operands.size(); ++i)
        connect(instruction.operands[i], module_[instruction.targets[0]].parameters[i]);
      return;
    default:
      return;
    }
  }

  void connect(ValueId argument, ValueId parameter) {
    if (!isMixed(module_[parameter].type))
      return;
    if (module_[argument].type.is(Kind::Float))
      supplied_.insert(parameter);
    sources_[parameter].push_back(withoutAliases(module_, argument));
    destinations_[withoutAliases(module_, argument)].push_back(parameter);
  }

  static void spread(Values& values, const Edges& edges) {
    for (std::vector<ValueId> pending(values.begin(), values.end()); !pending.empty();) {
      const auto found = edges.find(pending.back());
      pending.pop_back();
      if (found != edges.end())
        for (ValueId next : found->second)
          if (values.insert(next).second)
            pending.push_back(next);
    }
  }

  void chooseFields() {
    SideTable<FieldId, size_t> loaded;
    SideTable<FieldId, size_t> tested;
    for (ValueId load : loads_) {
      ++loaded[module_[load].field()];
      tested[module_[load].field()] += wanted_.count(load);
    }
    // A store changes the slot and the header in two steps, between which another thread could
    // read.
    SideTable<FieldId, bool> isRacy;
    if (mayStartThreads(module_)) {
      forEachInstruction(module_, [&](ValueId, const Instruction& instruction) {
        if (instruction.op == Op::Store)
          isRacy[instruction.field()] = true;
      });
    }
    for (FieldId id : module_.fields.ids()) {
      const Field& field = module_[id];
      isChosen_[id] = field.mayBeRaw() && !isRacy[id] && isMixed(field.type) && tested[id] > 0 &&
                      tested[id] * kLoadsPerTest >= loaded[id];
      if (isChosen_[id])
        result_.fields.push_back(id);
    }
  }

  struct Stored {
    FieldId field;
    ValueId value;
  };

  const Module& module_;
  std::vector<ValueId> loads_;
  std::vector<Stored> stores_;
  /// The arguments of each parameter whose type is mixed, and the reverse.
  Edges sources_;
  Edges destinations_;
  /// The values that would be unboxed later, and those that would have to be boxed first.
  Values wanted_;
  Values supplied_;
  SideTable<FieldId, bool> isChosen_;
  UsualFloats result_;
};

} // namespace

UsualFloats findUsualFloats(const Module& module) {
  return FloatFinder(module).run();
}

} // namespace ingot::analysis
