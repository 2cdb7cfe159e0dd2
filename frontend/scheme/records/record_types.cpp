#include "frontend/scheme/records/record_types.h"

#include "frontend/scheme/records/native_records.h"

#include <algorithm>
#include <ranges>

namespace ingot::scheme {
namespace {

TopLevelForm& definitionIn(Unit& library, std::string_view name) {
  return *std::ranges::find_if(library.forms, [name](const TopLevelForm& form) {
    return form.variable != nullptr && form.variable->name == name;
  });
}

/// Not so where an error has cut its expansion short.
bool isComplete(const RecordDefinition& definition) {
  auto isWritten = [](const RecordDefinition::Value& value) {
    return value.variable == nullptr || value.expression != nullptr;
  };
  return isWritten(definition.name) && isWritten(definition.descriptor) &&
         isWritten(definition.protocol) &&
         std::ranges::all_of(definition.procedures, isWritten, &RecordDefinition::Procedure::value);
}

bool needsName(const RecordDefinition& definition) {
  const Variable* name = definition.name.variable;
  if (name == nullptr)
    return false;
  // The definitions of a built-in library cost nothing unless they are reached.
  const bool isBuiltin = name->isGlobal && name->home->role == TopLevel::Role::BuiltinLibrary;
  return definition.isReflected || isBuiltin || name->isAssigned ||
         name->sharing != ir::Sharing::None || !definition.hasNativeConstructor();
}

} // namespace

size_t NativeType::slotOf(size_t field) const {
  return (parent != nullptr ? parent->layout->fields.size() : 0) + field;
}

Expression* RecordDefinition::Value::note(const Expander& expander, Expression* written) {
  if (expression == nullptr || !expander.compileTime.isCopying())
    expression = written;
  return written;
}

bool RecordDefinition::followsProtocol() const {
  return protocol.variable != nullptr || (parent != nullptr && parent->followsProtocol());
}

bool RecordDefinition::hasNativeConstructor() const {
  if (type == nullptr || parent == nullptr)
    return type != nullptr;
  return protocol.variable != nullptr ? parent->hasNativeConstructor() : !parent->followsProtocol();
}

const NativeType* RecordTypes::declare(NativeType type) {
  // What is wrong with these is for the library to say.
  const NativeType* parent = type.parent;
  if (parent != nullptr && (parent->shape.isSealed || (parent->isTagged && !type.isTagged)))
    return nullptr;
  type.shape.isOpaque |= parent != nullptr && parent->shape.isOpaque;
  if (const auto known = byUid_.find(type.shape.uid); known != byUid_.end()) {
    NativeType* twin = known->second;
    return twin->shape == type.shape && twin->parent == parent ? twin : nullptr;
  }

  if (type.layout == nullptr) {
    Layout layout = {.name = type.name};
    if (parent != nullptr) {
      layout.parent = parent->layout;
      layout.fields = parent->layout->fields;
      layout.labels = parent->layout->labels;
      layout.labels.resize(layout.fields.size());
    }
    for (const RecordShape::Field& field : type.shape.fields) {
      layout.fields.push_back(field.name);
      layout.labels.push_back(field.name);
    }
    if (type.shape.isOpaque)
      layout.labels.clear();
    if (type.isTagged)
      layout.fields.emplace_back("type");
    if (layout.fields.size() >= kMaxFields)
      return nullptr;
    type.layout = expander_.core.add(std::move(layout));
  }

  // A session rewrites nothing, so it need not know of all its types.
  if (expander_.isSession())
    return expander_.region->add(std::move(type));
  NativeType* added = &types_.emplace_back(std::move(type));
  if (!added->shape.uid.empty())
    byUid_[added->shape.uid] = added;
  return added;
}

void RecordTypes::add(std::shared_ptr<RecordDefinition> definition) {
  if (expander_.isSession())
    expander_.region->add(std::move(definition));
  else
    definitions_.push_back(std::move(definition));
}

Variable* RecordTypes::helper(std::string_view name, Span user) {
  if (library_ == nullptr) {
    expander_.libraries.importHelpers("records", user);
    library_ = &expander_.libraries.builtin(kRecordsLibrary);
  }
  return definitionIn(*library_, name).variable;
}

bool RecordTypes::isHelper(const Variable& variable) const {
  return library_ != nullptr && variable.home == &library_->topLevel;
}

std::vector<Variable*> RecordTypes::gateways() {
  if (expander_.libraries.findBuiltin(kRecordsLibrary) == nullptr)
    return {};
  return {helper("native-view", {}), helper("native-with-uid", {}), helper("native-type", {}),
          helper("default-constructor-descriptor", {})};
}

void RecordTypes::makeNative() {
  if (expander_.libraries.findBuiltin(kRecordsLibrary) == nullptr)
    return;
  Unit& library = expander_.libraries.builtin(kRecordsLibrary);

  for (NativeType& type : types_) {
    completeLayouts(expander_, type);
    if (!type.isTagged) {
      type.descriptor = expander_.newGlobal(type.name, type.span, library.topLevel);
      library.forms.push_back({.variable = type.descriptor,
                               .value = nativeDescriptor(expander_, type),
                               .isBuiltin = true,
                               .isOptional = true});
    }
  }
  auto redefine = [&](std::string_view name, const Expression* value) {
    const TopLevelForm& form = definitionIn(library, name);
    rewrite({form.variable, form.value}, value);
  };
  redefine("native-view", nativeView(expander_, types_));
  redefine("native-with-uid", nativeWithUid(expander_, types_));

  quoted.rewrite();

  std::erase_if(definitions_, [](const auto& definition) { return !isComplete(*definition); });
  for (const auto& definition : definitions_ | std::views::reverse) {
    definition->isReflected = needsName(*definition);
    if (definition->isReflected && definition->parent != nullptr)
      definition->parent->isReflected = true;
  }
  for (const auto& definition : definitions_)
    rewriteAsNative(expander_, *definition);
}

} // namespace ingot::scheme
