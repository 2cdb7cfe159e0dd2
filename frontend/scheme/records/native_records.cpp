#include "frontend/scheme/records/native_records.h"

#include "frontend/reader/record_forms.h"

#include <algorithm>
#include <ranges>

namespace ingot::scheme {
namespace {

/// From the root down to the type itself.
std::vector<const NativeType*> lineageOf(const NativeType& type) {
  std::vector<const NativeType*> lineage;
  for (const NativeType* next = &type; next != nullptr; next = next->parent)
    lineage.push_back(next);
  std::ranges::reverse(lineage);
  return lineage;
}

/// Writes the procedures that a native descriptor holds. (ingot records) gives their contracts.
class DescriptorCode : RecordCode {
public:
  DescriptorCode(Expander& expander, const NativeType& type)
      : RecordCode(expander, type.span), type_(type) {}

  Expression* maker() const {
    Variable* ancestors = variable("ancestors");
    Variable* storage = variable("storage");
    Variable* isExact = variable("exact");
    Expressions slots;
    size_t depth = 0;
    size_t index = 0;
    for (const NativeType* level : lineageOf(type_)) {
      for (size_t i = 0; i < level->shape.fields.size(); ++i)
        slots.push_back(call("take-field!", {use(storage), number(index++)}));
      if (level->isTagged)
        slots.push_back(call("vector-ref-of", {use(ancestors), number(depth)}));
      ++depth;
    }

    Expression* body = add(Make{type_.layout, slots});
    if (type_.extension != nullptr) {
      slots.push_back(use(storage));
      body = add(Conditional{{{use(isExact), body}}, add(Make{type_.extension, slots})});
    }
    return procedure({ancestors, storage, isExact}, body);
  }

  Expression* getter() const {
    if (type_.shape.fields.empty())
      return boolean(false);
    Variable* record = variable("record");
    Variable* field = variable("field");
    Conditional choice = {.otherwise = boolean(false)};
    for (size_t i = 0; i < type_.shape.fields.size(); ++i)
      choice.arms.push_back(
          {same(use(field), number(i)), add(Load{type_.layout, type_.slotOf(i), checked(record)})});
    return procedure({record, field}, add(std::move(choice)));
  }

  Expression* setter() const {
    if (std::ranges::none_of(type_.shape.fields, &RecordShape::Field::isMutable))
      return boolean(false);
    Variable* record = variable("record");
    Variable* field = variable("field");
    Variable* value = variable("value");
    Conditional choice = {.otherwise = boolean(false)};
    for (size_t i = 0; i < type_.shape.fields.size(); ++i)
      if (type_.shape.fields[i].isMutable)
        choice.arms.push_back(
            {same(use(field), number(i)),
             add(Store{type_.layout, type_.slotOf(i), checked(record), use(value)})});
    return procedure({record, field, value}, add(std::move(choice)));
  }

private:
  Expression* checked(Variable* record) const {
    return add(TypeCheck{use(record), {.layout = type_.layout}, "not a record of its type"});
  }

  const NativeType& type_;
};

/// Writes a constructor as nested procedures, most of which the optimiser sees to be called once.
/// Under a parent with no protocol, that of a type with one field `z` is
///
///   (protocol (lambda (x y) (lambda (z) make)))
class ConstructorCode : RecordCode {
public:
  ConstructorCode(Expander& expander, const RecordDefinition& definition)
      : RecordCode(expander, definition.type->span), definition_(definition) {
    for (const RecordDefinition* level = &definition; level != nullptr; level = level->parent)
      for (const RecordShape::Field& field : level->type->shape.fields)
        fields_[level].push_back(variable(field.name));
  }

  Expression* write() { return constructorAt(definition_); }

private:
  /// The fields of the levels below this one are in scope.
  Expression* constructorAt(const RecordDefinition& level) {
    if (level.protocol.variable == nullptr)
      return procedure(fieldsThrough(level), make());
    Expression* maker =
        level.parent == nullptr ? procedure(fields_[&level], make()) : parentCaller(level);
    return add(Call{protocolOf(level), {maker}});
  }

  /// Takes the arguments of the parent's constructor, and then the level's own fields.
  Expression* parentCaller(const RecordDefinition& level) {
    const RecordDefinition& parent = *level.parent;
    if (parent.protocol.variable == nullptr)
      return procedure(fieldsThrough(parent), procedure(fields_[&level], make()));

    if (const std::optional<size_t> count = argumentCountOf(parent)) {
      const std::vector<Variable*> arguments = variables(*count);
      Expression* body = add(Call{constructorAt(parent), use(arguments)});
      return procedure(arguments, procedure(fields_[&level], body));
    }
    Variable* arguments = variable("arguments");
    Expression* body = call("apply-constructor", {constructorAt(parent), use(arguments)});
    return procedure({}, procedure(fields_[&level], body), arguments);
  }

  /// A lambda at a top level means the same anywhere, so each constructor can have its own copy.
  Expression* protocolOf(const RecordDefinition& level) const {
    const auto [holder, value] = level.protocol;
    return holder->isGlobal && value->as<Lambda>() != nullptr ? value : use(holder);
  }

  /// Of a protocol that is plainly `(lambda (p) (lambda (a b) ...))`.
  static std::optional<size_t> argumentCountOf(const RecordDefinition& level) {
    const Lambda* constructor = constructorIn(level);
    if (constructor == nullptr || constructor->clauses.size() != 1)
      return std::nullopt;
    const Formals& formals = constructor->clauses[0].formals;
    const size_t count = formals.required.size();
    return formals.accepts(count + 1) ? std::nullopt : std::optional(count);
  }

  static const Lambda* constructorIn(const RecordDefinition& level) {
    const auto* protocol = level.protocol.expression->as<Lambda>();
    if (protocol == nullptr || protocol->clauses.size() != 1)
      return nullptr;
    return protocol->clauses[0].body->as<Lambda>();
  }

  std::vector<Variable*> fieldsThrough(const RecordDefinition& level) {
    std::vector<Variable*> fields;
    if (level.parent != nullptr)
      fields = fieldsThrough(*level.parent);
    std::ranges::copy(fields_[&level], std::back_inserter(fields));
    return fields;
  }

  Expressions slotsThrough(const RecordDefinition& level) {
    Expressions slots = level.parent != nullptr ? slotsThrough(*level.parent) : Expressions();
    std::ranges::copy(use(fields_[&level]), std::back_inserter(slots));
    if (level.type->isTagged)
      slots.push_back(use(level.descriptor.variable));
    return slots;
  }

  Expression* make() { return add(Make{definition_.type->layout, slotsThrough(definition_)}); }

  const RecordDefinition& definition_;
  std::map<const RecordDefinition*, std::vector<Variable*>> fields_;
};

/// Null if it stays as it is.
Expression* nativeProcedure(Expander& expander, const RecordDefinition& definition,
                            const RecordDefinition::Procedure& procedure) {
  using Role = RecordDefinition::Procedure::Role;
  const NativeType& type = *definition.type;
  const LayoutCode code(expander, procedure.value.expression->span, type.layout,
                        type.isTagged ? definition.descriptor.variable : nullptr);
  const std::string_view name = procedure.value.variable->name;
  switch (procedure.role) {
  case Role::Constructor:
    return definition.hasNativeConstructor() ? nativeConstructor(expander, definition) : nullptr;
  case Role::Predicate:
    return code.predicate();
  case Role::Accessor:
    return code.accessor(name, type.slotOf(procedure.field));
  case Role::Mutator:
    return code.mutator(name, type.slotOf(procedure.field));
  }
  return nullptr;
}

void rewriteDescriptors(Expander& expander, const RecordDefinition& definition) {
  const NativeType& type = *definition.type;
  const RecordCode code(expander, type.span);
  if (!definition.isReflected)
    rewrite(definition.name, code.token(type.name));

  if (type.isTagged) {
    Variable* parentTag = type.parent != nullptr ? definition.parent->descriptor.variable : nullptr;
    rewrite(definition.descriptor, nativeDescriptor(expander, type, parentTag));
  } else {
    rewrite(definition.descriptor,
            definition.isReflected ? code.use(type.descriptor) : code.boolean(false));
  }
}

} // namespace

void completeLayouts(Expander& expander, NativeType& type) {
  if (type.parent != nullptr)
    type.parent->layout->children.push_back(type.layout);
  if (type.shape.isSealed)
    return;
  Layout extension = {.name = type.name, .fields = type.layout->fields, .parent = type.layout};
  extension.labels = type.layout->labels;
  extension.labels.resize(extension.fields.size());
  extension.labels.emplace_back(reader::kStorageLabel);
  extension.fields.emplace_back("storage");
  type.extension = expander.core.add(std::move(extension));
  type.layout->children.push_back(type.extension);
}

Expression* nativeDescriptor(Expander& expander, const NativeType& type, Variable* parentTag) {
  const RecordCode code(expander, type.span);
  Expression* parent = code.boolean(false);
  if (type.parent != nullptr)
    parent = code.use(type.parent->isTagged ? parentTag : type.parent->descriptor);
  Expressions arguments = code.describeType(type.name, parent, type.shape);
  const DescriptorCode procedures(expander, type);
  arguments.insert(arguments.end(), {procedures.maker(), procedures.getter(), procedures.setter()});
  return code.call("native-type", std::move(arguments));
}

Expression* nativeView(Expander& expander, const std::deque<NativeType>& types) {
  const RecordCode code(expander, {});
  Variable* object = code.variable("object");
  Conditional choice = {.otherwise = code.boolean(false)};
  auto test = [&](const Layout* layout) {
    return code.add(TypeTest{code.use(object), {.layout = layout}});
  };
  auto lastField = [&](const Layout* layout) {
    return code.add(Load{layout, layout->fields.size() - 1, code.use(object)});
  };

  // A test for a layout passes for those below it too, so they come first.
  for (const NativeType& type : types)
    if (type.extension != nullptr)
      choice.arms.push_back({test(type.extension), lastField(type.extension)});
  for (const NativeType& type : types | std::views::reverse)
    choice.arms.push_back(
        {test(type.layout), type.isTagged ? lastField(type.layout) : code.use(type.descriptor)});
  Expression* view = code.procedure({object}, code.add(std::move(choice)));
  std::get<Lambda>(view->node).prefersInlining = false;
  return view;
}

Expression* nativeWithUid(Expander& expander, const std::deque<NativeType>& types) {
  const RecordCode code(expander, {});
  Variable* uid = code.variable("uid");
  Conditional choice = {.otherwise = code.boolean(false)};
  for (const NativeType& type : types)
    if (!type.shape.uid.empty())
      choice.arms.push_back(
          {code.same(code.use(uid), code.symbol(type.shape.uid)), code.use(type.descriptor)});
  return code.procedure({uid}, code.add(std::move(choice)));
}

Expression* nativeConstructor(Expander& expander, const RecordDefinition& definition) {
  return ConstructorCode(expander, definition).write();
}

void rewrite(RecordDefinition::Value definition, const Expression* value) {
  definition.expression->node = value->node;
  noteInitialValue(*definition.variable, *definition.expression);
}

void rewriteAsNative(Expander& expander, const RecordDefinition& definition) {
  if (definition.isPlain) {
    const RecordCode code(expander, definition.type->span);
    if (definition.isReflected)
      rewrite(definition.name,
              code.call("default-constructor-descriptor", {code.use(definition.type->descriptor)}));
    return;
  }

  rewriteDescriptors(expander, definition);
  for (const RecordDefinition::Procedure& procedure : definition.procedures) {
    if (const Expression* value = nativeProcedure(expander, definition, procedure)) {
      Variable& variable = *procedure.value.variable;
      variable.isInline = variable.isGlobal && !variable.home->isOpen;
      rewrite(procedure.value, value);
    }
  }
}

} // namespace ingot::scheme
