// `define-record-type` in the shape of R6RS, as calls of (ingot records): see record_types.h.
#include "frontend/scheme/expand/body.h"
#include "frontend/scheme/records/record_code.h"
#include "frontend/scheme/records/record_procedures.h"

#include <algorithm>

namespace ingot::scheme {
namespace {

using ProcedureRole = RecordDefinition::Procedure::Role;

constexpr std::array kRecordClauses = {Form::Fields,       Form::Parent, Form::Protocol,
                                       Form::Sealed,       Form::Opaque, Form::ParentRtd,
                                       Form::Nongenerative};

/// A program may well have a variable of such a name, and mean the keyword all the same.
bool isRecordKeyword(const Expander& expander, const Syntax* syntax, Form form) {
  return syntax->isNamed(infoOf(form).name) || expander.environment.isKeyword(syntax, form);
}

std::optional<Form> keywordOf(const Expander& expander, const Syntax* clause) {
  for (Form form : kRecordClauses)
    if (clause->isPair() && isRecordKeyword(expander, clause->car(), form))
      return form;
  return std::nullopt;
}

Variable* recordNamed(const Expander& expander, const Syntax* name) {
  const std::optional<Resolution> found =
      name->identifier() != nullptr ? expander.environment.resolve(name) : std::nullopt;
  Variable* const* variable = found ? std::get_if<Variable*>(&found->binding) : nullptr;
  if (variable == nullptr || !(*variable)->namesRecordType)
    reject(name->span, inQuotes(describe(name)) + " is not the name of a record type");
  return *variable;
}

/// What a definition says.
struct RecordSyntax {
  struct Procedure {
    const Syntax* name;
    ProcedureRole role;
    size_t field = 0;
  };

  const Syntax* name = nullptr;
  RecordShape shape;
  std::vector<Procedure> procedures;
  Variable* parent = nullptr;
  /// The two expressions of `parent-rtd`, if it is there.
  SyntaxList parentDescriptors;
  const Syntax* protocol = nullptr;
};

class RecordParser {
public:
  RecordParser(Expander& expander, const Use& use) : expander_(expander), use_(use) {}

  RecordSyntax parse() {
    parseName(use_[0]);
    std::vector<Form> seen;
    for (const Syntax* clause : use_.from(1)) {
      const std::optional<Form> keyword = keywordOf(expander_, clause);
      if (!keyword)
        reject(clause->span, "expected a record clause: fields, parent, protocol, sealed, opaque, "
                             "nongenerative or parent-rtd");
      const Form sort = keyword == Form::ParentRtd ? Form::Parent : *keyword;
      if (std::ranges::count(seen, sort) > 0)
        reject(clause->span,
               "a record type has only one " + inQuotes(infoOf(sort).name) + " clause");
      seen.push_back(sort);
      parseClause(Use(*keyword, clause));
    }
    return std::move(record_);
  }

private:
  std::string spelling() const { return std::string(record_.name->identifier()->name); }

  const Syntax* nameFor(const std::string& name) const {
    return expander_.syntax.inContextOf(record_.name, name);
  }

  void parseName(const Syntax* spec) {
    const SyntaxList names = spec->isPair() ? itemsOf(spec) : SyntaxList{spec};
    if (spec->isPair() && spec->length != 3)
      reject(spec->span, "expected the name of a record type, or (name constructor predicate)");
    record_.name = names[0];
    use_.identifier(record_.name);
    record_.procedures = {
        {spec->isPair() ? names[1] : nameFor("make-" + spelling()), ProcedureRole::Constructor},
        {spec->isPair() ? names[2] : nameFor(spelling() + "?"), ProcedureRole::Predicate}};
  }

  void parseClause(const Use& clause) {
    switch (clause.form) {
    case Form::Fields:
      for (const Syntax* field : clause.operands)
        parseField(clause, field);
      break;
    case Form::Parent:
      record_.parent = recordNamed(expander_, clause[0]);
      break;
    case Form::ParentRtd:
      record_.parentDescriptors = clause.operands;
      break;
    case Form::Protocol:
      record_.protocol = isFalse(clause[0]) ? nullptr : clause[0];
      break;
    case Form::Sealed:
      record_.shape.isSealed = flagOf(clause);
      break;
    case Form::Opaque:
      record_.shape.isOpaque = flagOf(clause);
      break;
    default:
      record_.shape.uid = uidOf(clause);
    }
  }

  static bool flagOf(const Use& clause) {
    if (clause[0]->atom(reader::DatumKind::Boolean) == nullptr)
      clause.malformed(clause[0]);
    return !isFalse(clause[0]);
  }

  /// As in Chez Scheme, `(nongenerative #f)` asks for a generative type.
  std::string uidOf(const Use& clause) const {
    if (!clause.operands.empty())
      return isFalse(clause[0]) ? "" : std::string(clause.identifier(clause[0])->name);
    TopLevel& home = expander_.environment.topLevel();
    return spelling() + " " + std::to_string(++home.lastSerial) + " of " + home.name;
  }

  void parseField(const Use& clause, const Syntax* spec) {
    const bool isMutable = spec->isPair() && isRecordKeyword(expander_, spec->car(), Form::Mutable);
    if (spec->isPair() && !isMutable && !isRecordKeyword(expander_, spec->car(), Form::Immutable))
      clause.malformed(spec);
    const SyntaxList parts = spec->isPair()
                                 ? Use(isMutable ? Form::Mutable : Form::Immutable, spec).operands
                                 : SyntaxList{spec};

    const size_t field = record_.shape.fields.size();
    const std::string name(clause.identifier(parts[0])->name);
    const std::string accessor = spelling() + "-" + name;
    record_.shape.fields.push_back({name, isMutable});
    record_.procedures.push_back(
        {parts.size() > 1 ? parts[1] : nameFor(accessor), ProcedureRole::Accessor, field});
    if (isMutable)
      record_.procedures.push_back({parts.size() > 2 ? parts[2] : nameFor(accessor + "-set!"),
                                    ProcedureRole::Mutator, field});
  }

  Expander& expander_;
  const Use& use_;
  RecordSyntax record_;
};

/// Writes the values of one definition, in the second pass over its body.
class RecordWriter : RecordCode {
public:
  RecordWriter(Expander& expander, Span span, RecordSyntax record)
      : RecordCode(expander, span), syntax(std::move(record)) {}

  Expression* descriptor(Expander& expander) const {
    Expression* parent = boolean(false);
    if (syntax.parent != nullptr)
      parent = call("described-type", {parentName()});
    else if (!syntax.parentDescriptors.empty())
      parent = expander.expand(syntax.parentDescriptors[0]);
    return call("make-record-type-descriptor",
                describeType(syntax.name->identifier()->name, parent, syntax.shape));
  }

  Expression* constructorDescriptor(Expander& expander) const {
    Expression* parent = boolean(false);
    if (syntax.parent != nullptr)
      parent = parentName();
    else if (!syntax.parentDescriptors.empty())
      parent = expander.expand(syntax.parentDescriptors[1]);
    Variable* protocol = definition->protocol.variable;
    return call("make-record-constructor-descriptor",
                {use(definition->descriptor.variable), parent,
                 protocol != nullptr ? use(protocol) : boolean(false)});
  }

  Expression* valueOf(const RecordDefinition::Procedure& made) const {
    const bool isDirect = definition->type != nullptr && !definition->followsProtocol();
    if (made.role == ProcedureRole::Constructor && !isDirect)
      return call("record-constructor", {use(definition->name.variable)});
    return closeOver(definition->descriptor.variable, made.value.variable->name,
                     [&](Variable* type) { return lambdaOf(made, type); });
  }

  const RecordSyntax syntax;
  const std::shared_ptr<RecordDefinition> definition = std::make_shared<RecordDefinition>();

private:
  Expression* parentName() const {
    if (definition->type == nullptr && syntax.parent->recordDefinition != nullptr)
      syntax.parent->recordDefinition->isReflected = true;
    return use(syntax.parent);
  }

  size_t fieldCount() const {
    size_t count = 0;
    for (const NativeType* type = definition->type; type != nullptr; type = type->parent)
      count += type->shape.fields.size();
    return count;
  }

  Expression* lambdaOf(const RecordDefinition::Procedure& made, Variable* type) const {
    auto forward = [&](std::string_view helper, Expressions arguments, size_t count) {
      const std::vector<Variable*> parameters = variables(count);
      std::ranges::copy(use(parameters), std::back_inserter(arguments));
      return procedure(parameters, call(helper, std::move(arguments)));
    };
    const std::string_view name = made.value.variable->name;
    switch (made.role) {
    case ProcedureRole::Constructor:
      return forward("make-record", {use(type)}, fieldCount());
    case ProcedureRole::Predicate:
      return forward("record-of?", {use(type)}, 1);
    case ProcedureRole::Accessor:
      return forward("field-ref", {symbol(name), use(type), number(made.field)}, 1);
    case ProcedureRole::Mutator:
      return forward("field-set!", {symbol(name), use(type), number(made.field)}, 2);
    }
    return nullptr;
  }
};

/// Null unless all the ancestors are known.
const NativeType* nativeTypeOf(Body& body, const RecordSyntax& record, Span span) {
  const RecordDefinition* parent =
      record.parent != nullptr ? record.parent->recordDefinition : nullptr;
  if (isEvaluatedOnly(body.expander) || !record.parentDescriptors.empty() ||
      (record.parent != nullptr && parent == nullptr))
    return nullptr;
  return body.expander.recordTypes.declare(
      {.name = std::string(record.name->identifier()->name),
       .span = span,
       .shape = record.shape,
       .parent = parent != nullptr ? parent->type : nullptr,
       .isTagged = !body.isTopLevel() && record.shape.uid.empty()});
}

/// A variable that only this definition has, unless it is evaluated.
Variable* privateVariable(Body& body, const std::string& name, Span span) {
  Expander& expander = body.expander;
  Variable* variable = body.hiddenVariable(expander.syntax.intern(name)->name, span);
  if (variable->isGlobal && !isEvaluatedOnly(expander))
    variable->serial = ++expander.environment.topLevel().lastSerial;
  return variable;
}

/// Nothing if some ancestor is known only by its descriptor.
std::optional<RecordProcedures> proceduresOf(const RecordSyntax& record,
                                             const RecordDefinition& definition) {
  const RecordProcedures* parent =
      record.parent != nullptr ? record.parent->recordProcedures.get() : nullptr;
  if (!record.parentDescriptors.empty() || (record.parent != nullptr && parent == nullptr))
    return std::nullopt;
  RecordProcedures procedures = parent != nullptr ? *parent : RecordProcedures();
  const size_t inherited = procedures.fields.size();
  for (const RecordShape::Field& field : record.shape.fields)
    procedures.fields.push_back({field.name});
  for (const auto& [role, field, value] : definition.procedures) {
    if (role == ProcedureRole::Predicate)
      procedures.predicate = value.variable;
    else if (role == ProcedureRole::Accessor)
      procedures.fields[inherited + field].accessor = value.variable;
    else if (role == ProcedureRole::Mutator)
      procedures.fields[inherited + field].mutator = value.variable;
  }
  return procedures;
}

} // namespace

bool hasRecordClauses(const Expander& expander, const Use& use) {
  const SyntaxSpan clauses = use.from(1);
  return clauses.empty() || use[0]->isPair() ||
         (keywordOf(expander, clauses[0]) && std::ranges::all_of(clauses, &Syntax::isPair));
}

void scanRecordClauses(Body& body, const Use& use) {
  Expander& expander = body.expander;
  const auto writer =
      std::make_shared<const RecordWriter>(expander, use.span, RecordParser(expander, use).parse());
  const RecordSyntax& record = writer->syntax;
  RecordDefinition& definition = *writer->definition;
  definition.type = nativeTypeOf(body, record, use.span);
  if (definition.type != nullptr) {
    definition.parent = record.parent != nullptr ? record.parent->recordDefinition : nullptr;
    expander.recordTypes.add(writer->definition);
  }

  auto define = [&](RecordDefinition::Value& value, Variable* variable, Body::Thunk write) {
    value.variable = variable;
    body.define(variable, [&expander, writer, &value, write = std::move(write)] {
      return value.note(expander, write());
    });
  };
  const std::string spelling(record.name->identifier()->name);
  define(definition.descriptor, privateVariable(body, spelling, use.span),
         [&expander, writer] { return writer->descriptor(expander); });
  if (record.protocol != nullptr)
    define(definition.protocol, privateVariable(body, spelling + " protocol", use.span),
           [&expander, &record] { return expander.expand(record.protocol); });

  Variable* name = body.declare(use, record.name);
  name->namesRecordType = true;
  name->recordDefinition = definition.type != nullptr ? &definition : nullptr;
  define(definition.name, name,
         [&expander, writer] { return writer->constructorDescriptor(expander); });

  definition.procedures.reserve(record.procedures.size());
  for (const RecordSyntax::Procedure& named : record.procedures) {
    definition.procedures.push_back({.role = named.role, .field = named.field});
    RecordDefinition::Procedure& made = definition.procedures.back();
    define(made.value, body.declare(use, named.name),
           [writer, &made] { return writer->valueOf(made); });
  }
  if (std::optional<RecordProcedures> procedures = proceduresOf(record, definition))
    attachProcedures(expander, record.name, std::move(*procedures));
}

Expression* expandRecordConstructorDescriptor(Expander& expander, const Use& use) {
  Variable* name = recordNamed(expander, use[0]);
  if (name->recordDefinition != nullptr)
    name->recordDefinition->isReflected = true;
  return expander.reference(name, use.span);
}

Expression* expandRecordTypeDescriptor(Expander& expander, const Use& use) {
  return RecordCode(expander, use.span)
      .call("described-type", {expandRecordConstructorDescriptor(expander, use)});
}

/// Adds to the use of a macro, as its last operands, names that are made of strings and of the
/// spellings of identifiers.
SyntaxList spliceWithNames(Expander& expander, const Use& use) {
  use.identifier(use[0]);
  SyntaxList form = use.list(use[1], 1);
  for (const Syntax* parts : use.from(2)) {
    std::string name;
    for (const Syntax* part : use.list(parts))
      name += part->atom(reader::DatumKind::String) != nullptr ? use.string(part)
                                                               : use.identifier(part)->name;
    form.push_back(expander.syntax.inContextOf(use[0], name));
  }
  return {expander.syntax.list(form, use.span)};
}

} // namespace ingot::scheme
