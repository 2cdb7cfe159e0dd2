#include "codegen/analysis/type_flow.h"

#include "codegen/analysis/elements.h"
#include "codegen/analysis/hidden_control.h"
#include "codegen/analysis/operation_types.h"
#include "codegen/analysis/queries.h"
#include "codegen/analysis/squares.h"
#include "frontend/ir/primitive.h"

#include <algorithm>
#include <deque>
#include <map>
#include <utility>

namespace ingot::analysis {
namespace {

using namespace ir;

/// A type with more origins than this lets them all escape, which bounds the analysis's cost.
constexpr size_t kMaxOrigins = 64;
/// Likewise for pairs alone, which are made in far more places than anything else.
constexpr size_t kMaxPairOrigins = 12;
/// A call looks at all its callees again whenever it gains one, so many calls that each reach many
/// functions take long even so. Each time that the analysis has taken this many steps, it divides
/// the origins that it allows by `kOriginDivisor`. Ordinary programs need under ten an instruction.
constexpr size_t kBaseSteps = 100'000;
constexpr size_t kStepsPerInstruction = 25;
constexpr size_t kOriginDivisor = 8;
/// Joining this many origins takes about as long as any other step.
constexpr size_t kOriginsPerStep = 8;
/// A range that has grown this often jumps to the next threshold, so that loops converge.
constexpr uint8_t kGrowthBeforeWidening = 2;

/// The kinds whose origin is the instruction that allocates them.
constexpr KindSet kContainers = {Kind::Pair, Kind::Vector, Kind::Box,
                                 Kind::List, Kind::Dict,   Kind::BoundMethod};

constexpr KindSet kLiteralContainers = {Kind::Pair, Kind::Vector};

/// Any value that a program can hold.
Type unknown() {
  return Type::anyBut({Kind::Absent, Kind::Method, Kind::Cell});
}

/// Whether it is a pair from `publishSharedGlobals`, which is absent until its global is set.
bool isBoxOfGlobal(const Module& module, ValueId object) {
  const Constant* pair = module.asConstant(object);
  return pair != nullptr && pair->kind == Kind::Pair &&
         module[pair->elements.front()].type.is(Kind::Absent);
}

Range widen(Range old, Range grown) {
  if (grown.low < old.low)
    grown.low = grown.low >= 0 ? 0 : (grown.low >= -kMaxIndex ? -kMaxIndex : kMinFixnum);
  if (grown.high > old.high)
    grown.high = grown.high <= kMaxIndex ? kMaxIndex : kMaxFixnum;
  return grown;
}

/// Somewhere that values collect: a result, a global, a field or a container's contents.
struct Place {
  Type type;
  /// In ascending order.
  ValueList readers;
  uint8_t growth = 0;
  bool escapes = false;
};

/// What the objects of one allocation site hold. A pair keeps its car as a key, a bound method its
/// receiver, and a vector its length.
struct Contents {
  Place keys;
  Place elements;
};

class Solver {
public:
  explicit Solver(const Module& module) : module_(module), control_(module) {}

  void solve() {
    prepare();
    for (FunctionId initializer : module_.initializers)
      reach(module_[initializer].entry());
    while (!queue_.empty() || !escaping_.empty()) {
      if (!escaping_.empty()) {
        Origin origin = escaping_.back();
        escaping_.pop_back();
        release(origin);
        continue;
      }
      current_ = queue_.front();
      queue_.pop_front();
      states_[current_].isQueued = false;
      visit();
      if (steps_ > allowance_) {
        maxOrigins_ = std::max<size_t>(maxOrigins_ / kOriginDivisor, 1);
        steps_ = 0;
      }
    }
  }

  SideTable<ValueId, Type> collectArrays() const {
    const std::set<Origin> shared = control_.hasThreads() ? findSharedArrays() : std::set<Origin>();
    SideTable<ValueId, Type> arrays;
    for (ValueId value : module_.values.ids()) {
      const Type possible = states_[value].type & KindSet{Kind::Vector, Kind::List};
      Type& type = arrays[value] = possible.wholeKinds();
      for (Origin origin : possible.origins())
        type = type | (hasEscaped(origin) || shared.contains(origin) ? Type(origin.kind) : origin);
    }
    return arrays;
  }

  TypeFlow collect() const {
    auto exported = [](const Type& type) { return type.withoutOrigins(kContainers); };
    TypeFlow flow;
    for (ValueId value : module_.values.ids()) {
      if (!states_[value].isReached && states_[value].type.isNone())
        continue;
      flow.isReached[value] = states_[value].isReached;
      flow.values[value] = exported(states_[value].type);
    }
    for (FunctionId function : module_.functions.ids())
      flow.results[function] = exported(results_[function.index].type);
    for (GlobalId global : module_.globals.ids())
      flow.globals[global] = exported(globals_[global.index].type);
    for (FieldId field : module_.fields.ids())
      flow.fields[field] = exported(fields_[field.index].type);
    for (ClassId klass : module_.classes.ids())
      flow.classEscapes[klass] = hasEscaped({Kind::Instance, module_[klass].layout.index});
    return flow;
  }

private:
  struct State {
    Type type;
    ValueList users;
    /// The next instruction of the block.
    ValueId next;
    uint8_t growth = 0;
    bool isReached = false;
    bool isQueued = false;
  };

  /// Those that a thread other than the first may use. It runs only what some escaped function
  /// leads to.
  std::set<Origin> findSharedArrays() const {
    std::vector<Origin> pending;
    for (const FunctionId function : module_.liveFunctions()) {
      if (const Origin origin = {Kind::Function, function.index}; hasEscaped(origin))
        pending.push_back(origin);
    }
    std::set<Origin> reached;
    while (!pending.empty()) {
      const Origin origin = pending.back();
      pending.pop_back();
      if (!reached.insert(origin).second || origin.kind != Kind::Function)
        continue;
      forEachInstruction(module_, FunctionId{origin.index}, [&](ValueId, const Instruction& user) {
        if (user.isCall() && user.op != Op::Call)
          pending.push_back({Kind::Function, user.function().index});
        else if ((user.op == Op::Call || user.op == Op::Primitive) && !user.operands.empty())
          std::ranges::copy(states_[user.operands[0]].type.origins(), std::back_inserter(pending));
      });
    }
    return reached;
  }

  void prepare() {
    results_.resize(module_.functions.size());
    globals_.resize(module_.globals.size());
    fields_.resize(module_.fields.size());

    ValueId previous;
    forEachInstruction(module_, [&](ValueId value, const Instruction& instruction) {
      if (previous && !module_[previous].isTerminator())
        states_[previous].next = value;
      previous = value;
      for (ValueId operand : instruction.operands) {
        if (module_.asConstant(operand))
          states_[operand].type = typeOfConstant(operand);
        else
          states_[operand].users.push_back(value);
      }
      if (ValueId sum = sumOfSquaresTestedBy(module_, instruction))
        states_[sum].users.push_back(value);
      allowance_ += kStepsPerInstruction;
    });

    for (GlobalId global : module_.globals.ids())
      if (!module_[global].isSetBeforeUse)
        globals_[global.index].type = Kind::Absent;
    for (FieldId field : module_.fields.ids())
      if (module_[field].isShared)
        open(fields_[field.index]);
    findReceivers();
  }

  void findReceivers() {
    auto add = [](Type& instances, const Type& more) {
      instances = instances | more;
      if (!instances.wholeKinds().isEmpty() || instances.origins().size() > kMaxOrigins)
        instances = Kind::Instance;
    };
    SideTable<ClassId, Type> heirs;
    for (ClassId klass : module_.classes.ids()) {
      const Type instance = module_.typeOf(module_[klass].layout);
      for (ClassId owner = klass; owner; owner = module_[owner].superclass)
        add(heirs[owner], instance);
    }
    for (ClassId klass : module_.classes.ids()) {
      // A sealed class no longer lists its methods, so any of these may have come from it.
      ClassId source = klass;
      for (ClassId above = klass; above; above = module_[above].superclass)
        if (module_[above].constructor)
          source = above;
      for (FunctionId method : std::views::values(module_[klass].methods))
        add(receivers_[method], heirs[source]);
    }
  }

  /// The pairs of one literal share an origin, and so do its vectors. Those two have the same
  /// index, and so the same contents. Two literals that overlap both escape.
  Type typeOfConstant(ValueId literal) {
    const auto originsOfParts = [](ValueId whole) {
      return Type(Origin{Kind::Pair, whole.index}) | Origin{Kind::Vector, whole.index};
    };
    const auto typeOfPart = [&](ValueId part) {
      const Type& type = module_[part].type;
      return type.is(kLiteralContainers) ? Type(Origin{type.kinds().first(), literal.index}) : type;
    };
    if (!module_[literal].type.is(kLiteralContainers))
      return module_[literal].type;

    // They are put in at once, since a range that grew bit by bit would be widened.
    Type keys;
    Type others;
    for (std::vector<ValueId> pending = {literal}; !pending.empty();) {
      const Constant& constant = *module_.asConstant(pending.back());
      ValueId& owner = literals_[pending.back()];
      pending.pop_back();
      if (owner) {
        if (owner != literal)
          escape(originsOfParts(owner) | originsOfParts(literal));
        continue;
      }
      owner = literal;
      if (constant.kind == Kind::Vector)
        keys = keys | Range{std::ssize(constant.elements), std::ssize(constant.elements)};
      for (size_t i = 0; i < constant.elements.size(); ++i) {
        const ValueId part = constant.elements[i];
        if (module_[part].type.is(kLiteralContainers))
          pending.push_back(part);
        Type& held = constant.kind == Kind::Pair && i == 0 ? keys : others;
        held = held | typeOfPart(part);
      }
    }
    put(typeOfPart(literal), &Contents::keys, keys);
    put(typeOfPart(literal), &Contents::elements, others);
    return typeOfPart(literal);
  }

  // The fixed point.

  void enqueue(ValueId value) {
    State& state = states_[value];
    if (state.isReached && !std::exchange(state.isQueued, true))
      queue_.push_back(value);
  }

  void reach(ValueId value) {
    if (!std::exchange(states_[value].isReached, true))
      enqueue(value);
  }

  void reach(BlockId block) { reach(module_[block].instructions.front()); }

  /// Adds to a type, and tells whether it grew. Only where flows merge is `growth` counted.
  bool grow(Type& type, const Type& more, uint8_t* growth) {
    steps_ += 1 + (more.origins().size() / kOriginsPerStep);
    Type grown = type | more;
    if (grown.origins().size() > kMaxPairOrigins &&
        std::ranges::count(grown.origins(), Kind::Pair, &Origin::kind) >
            std::ptrdiff_t{kMaxPairOrigins}) {
      escape(grown & Kind::Pair);
      grown = grown.withoutOrigins(Kind::Pair);
    }
    if (grown.origins().size() > maxOrigins_) {
      escape(grown);
      grown = grown.withoutOrigins(KindSet::all());
    }
    if (growth && type.mayBe(Kind::Fixnum) && grown.range() != type.range()) {
      if (*growth < kGrowthBeforeWidening)
        ++*growth;
      else
        grown = grown.withRange(widen(type.range(), grown.range()));
    }
    // An origin that has escaped adds nothing to its whole kind. Ignoring it keeps this monotone.
    auto isCovered = [&](Origin origin) {
      return std::ranges::binary_search(type.origins(), origin) || hasEscaped(origin);
    };
    if (grown == type || (type.contains(grown) && std::ranges::all_of(grown.origins(), isCovered)))
      return false;
    type = std::move(grown);
    return true;
  }

  void define(ValueId value, const Type& type) {
    State& state = states_[value];
    const Instruction& definition = module_[value];
    const bool merges = definition.op == Op::Parameter;
    // What an earlier inference found is still true. Operands alone would not show it again.
    const bool recalls = merges || definition.op == Op::Load || elementAccessOf(definition);
    if (grow(state.type, recalls ? type & definition.type : type, merges ? &state.growth : nullptr))
      for (ValueId user : state.users)
        enqueue(user);
  }

  void write(Place& place, const Type& type) {
    if (place.escapes)
      escape(type);
    if (grow(place.type, place.escapes ? type.kinds() : type, &place.growth))
      for (ValueId reader : place.readers)
        enqueue(reader);
  }

  const Type& read(Place& place) {
    ++steps_;
    const ValueId* reader = std::ranges::lower_bound(place.readers, current_);
    if (reader == place.readers.end() || *reader != current_)
      place.readers.insert(reader, current_);
    return place.type;
  }

  // Escapes.

  bool hasEscaped(Origin origin) const { return escaped_[{origin.index}].contains(origin.kind); }

  void escape(const Type& type) {
    for (Origin origin : type.origins()) {
      if (hasEscaped(origin))
        continue;
      KindSet& kinds = escaped_[{origin.index}];
      kinds = kinds | origin.kind;
      escaping_.push_back(origin);
    }
  }

  /// Lets unseen code read and write a place.
  void open(Place& place) {
    if (std::exchange(place.escapes, true))
      return;
    escape(place.type);
    place.type = place.type.withoutOrigins(KindSet::all()) | unknown();
    for (ValueId reader : place.readers)
      enqueue(reader);
  }

  /// Follows up the escape of an origin. A layout's fields are not affected: only `load` and
  /// `store` reach those that are not shared.
  void release(Origin origin) {
    if (kContainers.contains(origin.kind)) {
      open(contentsOf(origin).keys);
      open(contentsOf(origin).elements);
    } else if (origin.kind == Kind::Class) {
      const Class& klass = module_[ClassId{origin.index}];
      escape(klass.constructor ? module_.typeOf(klass.constructor) : module_.typeOf(klass.layout));
    } else if (origin.kind == Kind::Instance) {
      releaseInstances(LayoutId{origin.index});
    } else if (kCallables.contains(origin.kind)) {
      releaseFunction(FunctionId{origin.index});
    }
  }

  void releaseInstances(LayoutId layout) {
    for (FunctionId method : std::views::values(module_[module_[layout].klass].methods))
      escape(module_.typeOf(method));
    for (Place& member : std::views::values(members_[layout]))
      open(member);
  }

  void releaseFunction(FunctionId id) {
    const Function& function = module_[id];
    if (function.isRemoved())
      return;
    std::vector<Type> parameters(function.arity.required, unknown());
    parameters.resize(function.arity.fixed(), unknown() | Kind::Absent);
    if (function.kind == Kind::Method)
      parameters[0] = Kind::Instance;
    if (function.arity.surplus == Surplus::Listed)
      parameters.emplace_back(KindSet{Kind::Pair, Kind::EmptyList});
    enter(function.entry(), withClosure(id, std::move(parameters)));
    escapingResults_[id] = true;
    escape(results_[id.index].type);
  }

  // Calls.

  void enter(BlockId block, std::span<const Type> arguments) {
    for (size_t i = 0; i < arguments.size(); ++i)
      define(module_[block].parameters[i], arguments[i]);
    reach(block);
  }

  /// `parameters` has one type for each parameter.
  Type callKnown(FunctionId id, std::span<Type> parameters) {
    // A method is found through its receiver, so the two always belong together. But an unseen
    // instance may be of a class that inherits at run time.
    if (!receivers_[id].isNone() && !parameters[0].wholeKinds().contains(Kind::Instance))
      parameters[0] = parameters[0] & receivers_[id];
    if (module_[id].isRemoved())
      return {};
    enter(module_[id].entry(), parameters);
    return read(results_[id.index]);
  }

  Type callFunction(FunctionId id, std::vector<Type> arguments) {
    const Arity& arity = module_[id].arity;
    if (!arity.accepts(arguments.size()))
      return {};
    Kind surplus = arguments.size() > arity.fixed() ? Kind::Pair : Kind::EmptyList;
    if (arity.surplus == Surplus::Listed)
      for (const Type& listed : arguments | std::views::drop(arity.fixed()))
        escape(listed);
    arguments.resize(arity.fixed(), Kind::Absent);
    if (arity.surplus == Surplus::Listed)
      arguments.emplace_back(surplus);
    arguments = withClosure(id, std::move(arguments));
    return callKnown(id, arguments);
  }

  std::vector<Type> withClosure(FunctionId id, std::vector<Type> parameters) const {
    if (module_[id].takesClosure)
      return prepend(module_.typeOf(id), std::move(parameters));
    return parameters;
  }

  static std::vector<Type> prepend(const Type& first, std::vector<Type> rest) {
    rest.insert(rest.begin(), first);
    return rest;
  }

  Type construct(const Class& klass, const std::vector<Type>& arguments) {
    if (klass.constructor)
      return callFunction(klass.constructor, arguments);
    Type instance = module_.typeOf(klass.layout);
    if (!klass.initializer)
      return arguments.empty() ? instance : Type();
    return callFunction(klass.initializer, prepend(instance, arguments)).isNone() ? Type()
                                                                                  : instance;
  }

  Type call(const Type& callee, const std::vector<Type>& arguments) {
    Type result;
    for (Origin origin : callee.origins()) {
      if (origin.kind == Kind::Class) {
        result = result | construct(module_[ClassId{origin.index}], arguments);
      } else if (origin.kind == Kind::BoundMethod) {
        Contents& bound = contentsOf(origin);
        Type method = read(bound.elements) & Kind::Method;
        result = result | call(method, prepend(read(bound.keys), arguments));
      } else if (kCallables.contains(origin.kind)) {
        result = result | callFunction(FunctionId{origin.index}, arguments);
      }
    }

    KindSet unseen = callee.wholeKinds() & kCallables;
    if (unseen.isEmpty())
      return result;
    // The receiver of an unseen method has escaped already, or has been through `passReceiver`.
    for (const Type& argument : arguments | std::views::drop(unseen == Kind::Method ? 1 : 0))
      escape(argument);
    return result | unknown();
  }

  // Instances and containers.

  Contents& contentsOf(Origin container) {
    Id<Contents>& id = contentsIds_[{container.index}];
    if (!id)
      id = contents_.add({});
    return contents_[id];
  }

  Place& member(Origin instance, ValueId name) {
    Place& place = members_[LayoutId{instance.index}][name];
    if (hasEscaped(instance))
      open(place);
    return place;
  }

  Type methodOf(ClassId klass, ValueId name) const {
    auto found = module_[klass].methods.find(name);
    return found == module_[klass].methods.end() ? Kind::Absent : module_.typeOf(found->second);
  }

  static auto originsOf(const Type& type, KindSet kinds) {
    return type.origins() |
           std::views::filter([kinds](Origin origin) { return kinds.contains(origin.kind); });
  }

  Type getMember(const Type& instance, ValueId name) {
    Type result;
    if (instance.wholeKinds().contains(Kind::Instance))
      result = unknown() | KindSet{Kind::Method, Kind::Absent};
    for (Origin origin : originsOf(instance, Kind::Instance)) {
      const Type method = methodOf(module_[LayoutId{origin.index}].klass, name);
      passReceiver(method, origin);
      result = result | read(member(origin, name)) | method;
    }
    return result;
  }

  /// This cannot wait for the call: a method that escapes through another class is unseen by then.
  void passReceiver(const Type& method, Origin instance) {
    for (Origin origin : method.origins())
      if (FunctionId function = {origin.index}; !module_[function].isRemoved())
        define(module_.parametersOf(function).front(), instance);
  }

  void setMember(const Type& instance, ValueId name, const Type& value) {
    if (instance.wholeKinds().contains(Kind::Instance))
      escape(value);
    for (Origin origin : originsOf(instance, Kind::Instance))
      write(member(origin, name), value);
  }

  Type findMethod(const Type& klass, ValueId name) const {
    Type result;
    if (klass.wholeKinds().contains(Kind::Class))
      result = KindSet{Kind::Method, Kind::Absent};
    for (Origin origin : originsOf(klass, Kind::Class))
      result = result | methodOf(ClassId{origin.index}, name);
    return result;
  }

  Type get(const Type& container, Place Contents::* part) {
    Type result = container.wholeKinds().intersects(kContainers) ? unknown() : Type();
    for (Origin origin : originsOf(container, kContainers))
      result = result | read(contentsOf(origin).*part);
    return result;
  }

  void put(const Type& container, Place Contents::* part, const Type& value) {
    if (container.wholeKinds().intersects(kContainers))
      escape(value);
    for (Origin origin : originsOf(container, kContainers))
      write(contentsOf(origin).*part, value);
  }

  Type allocate(Kind kind, const Type& elements) {
    Type container = Origin{kind, current_.index};
    put(container, &Contents::elements, elements);
    return container;
  }

  /// Null unless the field is a pair's.
  Place Contents::* partOf(FieldId field) const {
    if (field == module_.carField())
      return &Contents::keys;
    return field == module_.cdrField() ? &Contents::elements : nullptr;
  }

  Type load(const Type& object, FieldId field) {
    return partOf(field) ? get(object & Kind::Pair, partOf(field)) : read(fields_[field.index]);
  }

  void store(const Type& object, FieldId field, const Type& value) {
    if (partOf(field))
      put(object & Kind::Pair, partOf(field), value);
    else
      write(fields_[field.index], value);
  }

  Type make(LayoutId layout, std::span<const Type> values) {
    Type object = layout == module_.pairLayout() ? Origin{Kind::Pair, current_.index}
                                                 : module_.typeOf(layout);
    for (size_t i = 0; i < values.size(); ++i)
      store(object, module_[layout].fields[i], values[i]);
    return object;
  }

  Type bind(const Type& member, const Type& receiver) {
    if (!member.mayBe(Kind::Method))
      return member;
    Type bound = allocate(Kind::BoundMethod, member & Kind::Method);
    put(bound, &Contents::keys, receiver);
    return (member - Kind::Method) | bound;
  }

  // Instructions.

  Type applyPrimitive(const Instruction& instruction, std::span<Type> operands) {
    const PrimitiveInfo& info = infoOf(instruction.primitive());
    for (size_t i = 0; i < info.parameters.size(); ++i)
      operands[i] = operands[i] & info.parameters[i].type;
    Type result = operationType(module_, instruction, operands);
    if (ValueId sum = sumOfSquaresTestedBy(module_, instruction);
        sum && !states_[sum].type.mayBe(Kind::Complex))
      return Kind::False;
    if (instruction.is(Primitive::VectorLength))
      return get(operands[0], &Contents::keys) & result;
    if (instruction.is(Primitive::VectorNew) || instruction.is(Primitive::VectorNewWords))
      put(Origin{Kind::Vector, current_.index}, &Contents::keys, operands[0]);

    switch (info.flow) {
    case Flow::Borrows:
      break;
    case Flow::Reports:
    case Flow::Keeps:
      if (info.flow == Flow::Keeps || control_.catchesErrors())
        for (const Type& operand : operands)
          escape(operand);
      break;
    case Flow::NewContainer:
      return allocate(result.kinds().first(), operands.empty() ? Type() : operands.back());
    case Flow::GetsElement:
      return (get(operands[0], &Contents::elements) | Kind::Absent) & result;
    case Flow::PutsEntry:
      put(operands[0], &Contents::keys, operands[1]);
      [[fallthrough]];
    case Flow::PutsElement:
      put(operands[0], &Contents::elements, operands.back());
      break;
    case Flow::ListsKeys:
      return allocate(result.kinds().first(), get(operands[0], &Contents::keys));
    case Flow::FindsMethod:
      return findMethod(operands[0], instruction.operands[1]);
    case Flow::Binds:
      return bind(operands[0], operands[1]);
    }
    return result;
  }

  /// Passes on what an instruction does with its operands, and gives the type of its result.
  Type evaluate(const Instruction& instruction, std::span<Type> operands) {
    switch (instruction.op) {
    case Op::Make:
      return make(instruction.layout(), operands);
    case Op::Load: {
      const Type held = load(operands[0], instruction.field());
      if (isBoxOfGlobal(module_, instruction.operands[0]))
        return held | Kind::Absent;
      // The frontend may know that a cell has been filled by now.
      return instruction.type.mayBe(Kind::Absent) ? held : held - Kind::Absent;
    }
    case Op::Store:
      store(operands[0], instruction.field(), operands[1]);
      return Kind::Unspecified;
    case Op::GetGlobal:
      return read(globals_[instruction.global().index]);
    case Op::SetGlobal:
      write(globals_[instruction.global().index], operands[0]);
      return Kind::Unspecified;
    case Op::GetMember:
      return getMember(operands[0], instruction.operands[1]);
    case Op::SetMember:
      setMember(operands[0], instruction.operands[1], operands[2]);
      return Kind::Unspecified;
    case Op::Check:
      if (control_.catchesErrors())
        escape(operands[0] - module_[instruction.test()]);
      return operationType(module_, instruction, operands);
    case Op::Closure:
      return module_.typeOf(instruction.function());
    case Op::Call:
      return call(operands[0], {operands.begin() + 1, operands.end()});
    case Op::CallKnown:
      return callKnown(instruction.function(), operands.subspan(1));
    case Op::CallDirect:
      return callKnown(instruction.function(), operands);
    case Op::Primitive:
      return applyPrimitive(instruction, operands);
    case Op::Jump:
      enter(instruction.targets[0], operands);
      return {};
    case Op::Branch:
      if (operands[0].mayBe(Kind::True))
        reach(instruction.targets[0]);
      if (operands[0].mayBe(Kind::False))
        reach(instruction.targets[1]);
      return {};
    case Op::Return:
      write(results_[module_.ownerOf(current_).index], operands[0]);
      if (escapingResults_[module_.ownerOf(current_)])
        escape(operands[0]);
      return {};
    case Op::Unreachable:
      return {};
    default:
      return operationType(module_, instruction, operands);
    }
  }

  void visit() {
    const Instruction& instruction = module_[current_];
    operands_.clear();
    for (ValueId operand : instruction.operands) {
      operands_.push_back(states_[operand].type);
      if (operands_.back().isNone())
        return;
    }
    Type result = evaluate(instruction, operands_);
    if (result.isNone())
      return;
    define(current_, result);
    reach(states_[current_].next);
  }

  const Module& module_;
  const HiddenControl control_;
  size_t maxOrigins_ = kMaxOrigins;
  size_t allowance_ = kBaseSteps;
  /// Since `maxOrigins_` was last set.
  size_t steps_ = 0;
  /// For each method of a class that is not sealed, the known instances that can have it.
  SideTable<FunctionId, Type> receivers_;

  SideTable<ValueId, State> states_;
  std::vector<Place> results_;
  std::vector<Place> globals_;
  std::vector<Place> fields_;
  std::map<LayoutId, std::map<ValueId, Place>> members_;
  Table<Contents> contents_;
  /// By the instruction or the literal that is their origin.
  SideTable<ValueId, Id<Contents>> contentsIds_;
  /// For each part of a literal, the whole.
  SideTable<ValueId, ValueId> literals_;
  SideTable<FunctionId, bool> escapingResults_;

  ValueId current_;
  /// The types of its operands.
  std::vector<Type> operands_;
  std::deque<ValueId> queue_;
  /// For each index, the kinds of the origins with it that have escaped.
  SideTable<Id<Origin>, KindSet> escaped_;
  std::vector<Origin> escaping_;
};

} // namespace

TypeFlow findTypeFlow(const Module& module) {
  Solver solver(module);
  solver.solve();
  return solver.collect();
}

SideTable<ValueId, Type> findArrayOrigins(const Module& module) {
  Solver solver(module);
  solver.solve();
  return solver.collectArrays();
}

} // namespace ingot::analysis
