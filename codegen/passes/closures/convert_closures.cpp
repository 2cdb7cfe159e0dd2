// Flat closures: an object with the function's code and a copy of each value that it captures. A
// block loads the captures that it uses, so across a call only the closure itself stays live. But
// where that would keep a dead capture alive, the others are loaded as the function starts.
//
// In a nest of closures, each would copy all that those around it hold. So a closure that needs all
// that its maker does, and only passes much of it on, holds a link to its maker's fields instead.
// This keeps nothing more alive, and the function still finds what it uses itself in one load.
#include "codegen/analysis/capture_lives.h"
#include "codegen/analysis/function_uses.h"
#include "codegen/analysis/queries.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/tools/rewriting.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace ingot::passes {
namespace {

using namespace ir;

/// Where a function's closure keeps its captures. If they are too many for one object, the last
/// field is a tuple of the rest.
struct Environment {
  ValueId closure;
  LayoutId layout;
  LayoutId overflow;
  /// In ascending order.
  std::vector<ValueId> captures;
  /// If set, that function's closure or a twin of it is a capture, and has the free values that are
  /// not.
  FunctionId outer;
  /// The parameter that receives the closure.
  ValueId self;

  bool holds(ValueId value) const { return std::ranges::binary_search(captures, value); }
};

constexpr size_t kMaxDirectCaptures = kMaxFields - 1;
/// To copy fewer than this is cheaper than to fetch them through a link.
constexpr size_t kFewestLinkedValues = 12;

class Converter {
public:
  explicit Converter(Module& module) : module_(module), free_(analysis::findFreeValues(module)) {}

  void run() {
    std::vector<FunctionId> nested;
    analysis::forEachInstruction(module_, [&](ValueId value, const Instruction& instruction) {
      if (instruction.op == Op::Closure) {
        nested.push_back(instruction.function());
        closures_[instruction.function()] = value;
      }
    });
    SideTable<FunctionId, bool> needsClosure;
    for (FunctionId function : nested) {
      needsClosure[function] = !free_[function].empty();
      std::erase(free_[function], closures_[function]);
    }
    for (FunctionId function : nested)
      layOut(function, chooseCaptures(function), needsClosure[function]);

    for (FunctionId function : module_.liveFunctions()) {
      early_.clear();
      for (ValueId capture :
           analysis::findEarlyCaptures(module_, function, closures_[function], free_))
        early_[capture] = {};
      for (BlockId block : module_[function].blocks)
        convert(block);
    }
  }

private:
  /// Those of the function around it that it need not copy. None unless they are worth a link.
  std::vector<ValueId> findLinkedValues(FunctionId function, FunctionId outer) const {
    if (free_[outer].size() < kFewestLinkedValues ||
        !std::ranges::includes(free_[function], free_[outer]))
      return {};
    std::unordered_set<ValueId> used;
    analysis::forEachInstruction(module_, function, [&](ValueId, const Instruction& instruction) {
      used.insert(instruction.operands.begin(), instruction.operands.end());
    });
    std::vector<ValueId> linked = free_[outer];
    std::erase_if(linked, [&](ValueId value) { return used.contains(value); });
    return linked.size() < kFewestLinkedValues ? std::vector<ValueId>() : linked;
  }

  Environment chooseCaptures(FunctionId function) const {
    Environment environment = {.closure = closures_[function]};
    const FunctionId outer = module_.ownerOf(environment.closure);
    const std::vector<ValueId> linked = findLinkedValues(function, outer);
    std::vector<ValueId>& captures = environment.captures;
    std::ranges::set_difference(free_[function], linked, std::back_inserter(captures));
    if (!linked.empty()) {
      environment.outer = outer;
      if (const ValueId link = closures_[outer]; !environment.holds(link))
        captures.insert(std::ranges::lower_bound(captures, link), link);
    }
    return environment;
  }

  void layOut(FunctionId id, Environment environment, bool needsClosure) {
    Function& function = module_[id];
    Layout layout = {.kind = function.kind,
                     .name = "closure." + function.name,
                     .printedForm = function.printedForm,
                     .function = id};
    auto addField = [&](std::string_view name, const Type& type) {
      auto slot = static_cast<uint32_t>(1 + layout.fields.size());
      layout.fields.push_back(
          module_.fields.add({.name = std::string(name), .slot = slot, .type = type}));
    };
    for (ValueId capture : environment.captures | std::views::take(kMaxDirectCaptures))
      addField(module_[capture].name, module_[capture].type);
    if (environment.captures.size() > kMaxDirectCaptures) {
      environment.overflow = module_.tupleLayout(environment.captures.size() - kMaxDirectCaptures);
      addField("rest", Kind::Tuple);
    }
    environment.layout = module_.layouts.add(std::move(layout));

    if (needsClosure) {
      function.takesClosure = true;
      environment.self = module_.addParameter(function.entry(), "closure");
      module_[environment.self].type = module_.typeOf(id);
      ValueList& parameters = module_[function.entry()].parameters;
      std::ranges::rotate(parameters, parameters.end() - 1);
    }
    environments_[id] = std::move(environment);
  }

  void convert(BlockId block) {
    block_ = block;
    loaded_.clear();
    ValueList instructions = std::exchange(module_[block].instructions, {});
    if (block == module_[module_[block].function].entry()) {
      for (auto& [capture, copy] : early_)
        copy = loadCapture(capture, {});
    }
    for (auto next = instructions.begin(); next != instructions.end();) {
      auto isClosure = [&](ValueId value) { return module_[value].op == Op::Closure; };
      auto endOfRun = std::find_if_not(next, instructions.end(), isClosure);
      if (endOfRun == next)
        convert(*next++);
      else
        makeClosures({std::exchange(next, endOfRun), endOfRun});
    }
  }

  void convert(ValueId value) {
    Instruction& instruction = module_[value];
    if (instruction.op == Op::CallKnown) {
      instruction.op = Op::CallDirect;
      if (!module_[instruction.function()].takesClosure)
        instruction.operands.erase(instruction.operands.begin());
    }
    for (ValueId& operand : instruction.operands)
      operand = local(operand, instruction.site);
    module_[block_].instructions.push_back(value);
  }

  /// The object and the field that hold a capture.
  std::pair<ValueId, FieldId> locate(Builder& builder, const Environment& environment,
                                     ValueId closure, ValueId capture) {
    size_t index =
        std::ranges::lower_bound(environment.captures, capture) - environment.captures.begin();
    const std::vector<FieldId>& fields = module_[environment.layout].fields;
    if (index < kMaxDirectCaptures)
      return {closure, fields[index]};
    return {builder.load(fields.back(), closure),
            module_[environment.overflow].fields[index - kMaxDirectCaptures]};
  }

  /// The value itself, or its copy from the closure if it belongs to another function.
  ValueId local(ValueId value, SiteId site) {
    FunctionId function = module_[block_].function;
    if (module_.asConstant(value) || module_.ownerOf(value) == function)
      return value;
    if (const Environment& environment = environments_[function]; value == environment.closure)
      return environment.self;
    if (const auto early = early_.find(value); early != early_.end())
      return early->second;
    ValueId& copy = loaded_[value];
    if (!copy)
      copy = loadCapture(value, site);
    return copy;
  }

  ValueId loadCapture(ValueId capture, SiteId site) {
    Builder builder(module_, block_, site);
    const Environment* holder = &environments_[module_[block_].function];
    ValueId closure = holder->self;
    for (; !holder->holds(capture); holder = &environments_[holder->outer]) {
      const ValueId link = closures_[holder->outer];
      ValueId& outer = loaded_[link];
      if (!outer)
        outer = loadFrom(builder, *holder, closure, link);
      closure = outer;
    }
    return loadFrom(builder, *holder, closure, capture);
  }

  ValueId loadFrom(Builder& builder, const Environment& environment, ValueId closure,
                   ValueId capture) {
    auto [object, field] = locate(builder, environment, closure, capture);
    ValueId copy = builder.name(builder.load(field, object), module_[capture].name);
    module_[copy].type = module_[capture].type;
    return copy;
  }

  /// For a link. A weak reference could tell that the running closure itself was kept alive.
  ValueId makeTwin(Builder& builder, const Environment& environment) {
    ValueList fields;
    for (FieldId field : module_[environment.layout].fields) {
      fields.push_back(builder.load(field, environment.self));
      module_[fields.back()].type = module_[field].type;
    }
    return builder.make(environment.layout, std::move(fields));
  }

  /// A capture of a closure that comes later in the run is filled in afterwards.
  void makeClosures(std::span<const ValueId> run) {
    struct Patch {
      FunctionId function;
      ValueId capture;
    };
    std::vector<Patch> patches;
    std::unordered_set<ValueId> unmade(run.begin(), run.end());
    Builder builder(module_, block_, module_[run.front()].site);

    for (ValueId closure : run) {
      Instruction& instruction = module_[closure];
      const Environment& environment = environments_[instruction.function()];
      ValueList& fields = instruction.operands;
      for (ValueId capture : environment.captures) {
        if (unmade.contains(capture)) {
          patches.push_back({instruction.function(), capture});
          fields.push_back(module_.absent());
        } else if (std::ranges::binary_search(free_[instruction.function()], capture)) {
          fields.push_back(local(capture, instruction.site));
        } else {
          fields.push_back(makeTwin(builder, environments_[environment.outer]));
        }
      }
      if (environment.overflow) {
        ValueId rest =
            builder.make(environment.overflow, {fields.begin() + kMaxDirectCaptures, fields.end()});
        fields.resize(kMaxDirectCaptures);
        fields.push_back(rest);
      }
      instruction.op = Op::Make;
      instruction.immediate = environment.layout.index;
      module_[block_].instructions.push_back(closure);
      unmade.erase(closure);
    }

    for (auto [function, capture] : patches) {
      const Environment& environment = environments_[function];
      auto [object, field] = locate(builder, environment, environment.closure, capture);
      builder.store(field, object, capture);
    }
  }

  Module& module_;
  /// Without each function's own closure.
  analysis::FreeValues free_;
  SideTable<FunctionId, ValueId> closures_;
  std::unordered_map<FunctionId, Environment> environments_;
  BlockId block_;
  /// The copies of captures that serve the whole function, and those of the block.
  std::map<ValueId, ValueId> early_;
  std::map<ValueId, ValueId> loaded_;
};

} // namespace

void convertClosures(Module& module) {
  Converter(module).run();
  module.stage = Stage::Flat;
}

} // namespace ingot::passes
