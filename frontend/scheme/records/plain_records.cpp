// `define-record-type` in the shape of R7RS. Each use of it in the source is one layout, and its
// procedures work on that layout in place. One within a procedure or in evaluated code makes a new
// type each time it runs, so its records have a last field that holds the descriptor of their type.
#include "frontend/reader/record_forms.h"
#include "frontend/scheme/expand/body.h"
#include "frontend/scheme/records/record_code.h"
#include "frontend/scheme/records/record_procedures.h"

#include <algorithm>

namespace ingot::scheme {
namespace {

/// `<point>` gives `point`.
std::string plainName(std::string_view name) {
  if (name.size() > 2 && name.starts_with('<') && name.ends_with('>'))
    name = name.substr(1, name.size() - 2);
  return std::string(name);
}

std::vector<Identifier*> fieldNames(const Use& use) {
  if (use.from(3).size() >= kMaxFields)
    reject(use.span,
           "a record type must have fewer than " + std::to_string(kMaxFields) + " fields");
  std::vector<Identifier*> names;
  for (const Syntax* field : use.from(3)) {
    const Syntax* name = use.list(field, 1, 3).front();
    if (std::ranges::count(names, use.identifier(name)) > 0)
      reject(name->span, "duplicate field " + inQuotes(describe(name)));
    names.push_back(name->identifier());
  }
  return names;
}

/// A constructor that is a bare name takes every field.
std::vector<size_t> constructorFields(const Use& use, const std::vector<Identifier*>& names) {
  std::vector<size_t> fields;
  if (!use[1]->isPair()) {
    for (size_t i = 0; i < names.size(); ++i)
      fields.push_back(i);
    return fields;
  }
  for (const Syntax* name : use.list(use[1]->cdr())) {
    const size_t field = std::ranges::find(names, use.identifier(name)) - names.begin();
    if (field == names.size())
      reject(name->span, inQuotes(describe(name)) + " is not a field of this record type");
    if (std::ranges::count(fields, field) > 0)
      reject(name->span, "duplicate field " + inQuotes(describe(name)));
    fields.push_back(field);
  }
  return fields;
}

Expression* plainConstructor(const RecordCode& code, const Layout* layout, Variable* tag,
                             const std::vector<size_t>& fields) {
  Expressions values(layout->fields.size(), code.add(Singleton{Kind::Unspecified}));
  std::vector<Variable*> parameters;
  for (size_t field : fields) {
    parameters.push_back(code.variable(layout->fields[field]));
    values[field] = code.use(parameters.back());
  }
  if (tag != nullptr)
    values.back() = code.use(tag);
  return code.procedure(std::move(parameters), code.add(Make{layout, std::move(values)}));
}

/// Lets a compiled program inspect and extend the type as one of R6RS.
void offerAsNative(Expander& expander, const Use& use, Layout* layout,
                   const std::shared_ptr<RecordDefinition>& definition) {
  NativeType type = {.name = layout->name, .span = use.span, .layout = layout};
  for (size_t field = 0; field < layout->fields.size(); ++field)
    type.shape.fields.push_back({layout->fields[field], use[3 + field]->length > 2});
  definition->type = expander.recordTypes.declare(std::move(type));
  definition->isPlain = true;
  expander.recordTypes.add(definition);
}

/// Gives the variable that holds the descriptor.
Variable* defineTypeName(Body& body, const Use& use, Layout* layout, bool isTagged) {
  Expander& expander = body.expander;
  const RecordCode code(expander, use.span);
  Variable* descriptor = body.hiddenVariable(use[0]->identifier()->name, use.span);
  body.define(descriptor, [=] { return code.token(layout->name); });

  const auto definition = std::make_shared<RecordDefinition>();
  const bool isOffered = !isTagged && !expander.isInBuiltinLibrary();
  if (isOffered)
    offerAsNative(expander, use, layout, definition);

  // Many programs give the constructor the name of the type.
  const Syntax* constructor = use[1]->isPair() ? use[1]->car() : use[1];
  if (constructor->identifier() != use[0]->identifier()) {
    Variable* name = definition->name.variable = body.declare(use, use[0]);
    name->namesRecordType = isOffered;
    name->recordDefinition = isOffered ? definition.get() : nullptr;
    body.define(name,
                [=, &expander] { return definition->name.note(expander, code.use(descriptor)); });
  }
  return descriptor;
}

/// The fields of a built-in type are its own affair, but for times and dates, which are plain
/// values. One type stands for all those that (ingot records) makes at run time.
std::vector<std::string> labelsOf(const Expander& expander, const Layout& layout) {
  if (!expander.isInBuiltinLibrary() || layout.name == "time" || layout.name == "date")
    return layout.fields;
  if (expander.environment.topLevel().name == kRecordsLibrary && layout.name == "record")
    return {std::string(reader::kStorageLabel)};
  return {};
}

void scanPlainRecordType(Body& body, const Use& use) {
  Expander& expander = body.expander;
  if (use.operands.size() < 3)
    use.malformed(use.operands.back());
  const std::vector<Identifier*> names = fieldNames(use);
  Layout* layout = expander.core.add(Layout{.name = plainName(use.identifier(use[0])->name)});
  for (const Identifier* name : names)
    layout->fields.emplace_back(name->name);
  layout->labels = labelsOf(expander, *layout);

  const bool isTagged = !body.isTopLevel() || isEvaluatedOnly(expander);
  if (isTagged)
    layout->fields.emplace_back("type");
  else
    layout->serial = ++expander.recordTypes.lastSerial;
  Variable* descriptor = defineTypeName(body, use, layout, isTagged);

  using Writer = std::function<Expression*(const LayoutCode&, Variable* tag)>;
  auto defineProcedure = [&](const Syntax* name, const Writer& write) {
    Variable* variable = body.declare(use, name);
    if (variable->isGlobal && !variable->home->isOpen) {
      variable->isInline = true;
      variable->record = layout;
    }
    body.define(variable, [=, &expander, span = use.span] {
      auto withTag = [&](Variable* tag) { return write({expander, span, layout, tag}, tag); };
      return isTagged ? RecordCode(expander, span).closeOver(descriptor, variable->name, withTag)
                      : withTag(nullptr);
    });
    return variable;
  };

  if (!isFalse(use[1]))
    defineProcedure(use[1]->isPair() ? use[1]->car() : use[1],
                    [layout, fields = constructorFields(use, names)](auto& code, Variable* tag) {
                      return plainConstructor(code, layout, tag, fields);
                    });
  RecordProcedures procedures;
  if (!isFalse(use[2]))
    procedures.predicate =
        defineProcedure(use[2], [](auto& code, Variable*) { return code.predicate(); });
  for (size_t field = 0; field < names.size(); ++field) {
    const SyntaxList parts = itemsOf(use[3 + field]);
    RecordProcedures::Field& made = procedures.fields.emplace_back(layout->fields[field]);
    if (parts.size() > 1)
      made.accessor = defineProcedure(parts[1], [=](auto& code, Variable*) {
        return code.accessor(describe(parts[1]), field);
      });
    if (parts.size() > 2)
      made.mutator = defineProcedure(
          parts[2], [=](auto& code, Variable*) { return code.mutator(describe(parts[2]), field); });
  }
  attachProcedures(expander, use[0], std::move(procedures));
}

} // namespace

void scanDefineRecordType(Body& body, const Use& use) {
  if (hasRecordClauses(body.expander, use))
    scanRecordClauses(body, use);
  else
    scanPlainRecordType(body, use);
}

} // namespace ingot::scheme
