#include "frontend/scheme/records/record_procedures.h"

#include <algorithm>

namespace ingot::scheme {
namespace {

/// Null unless it is the name of a variable.
Variable* variableNamed(const Expander& expander, const Syntax* name) {
  const std::optional<Resolution> found =
      name->identifier() != nullptr ? expander.environment.resolve(name) : std::nullopt;
  Variable* const* variable = found ? std::get_if<Variable*>(&found->binding) : nullptr;
  return variable != nullptr ? *variable : nullptr;
}

const RecordProcedures& proceduresNamed(const Expander& expander, const Syntax* name) {
  const Variable* variable = variableNamed(expander, name);
  if (variable == nullptr || variable->recordProcedures == nullptr)
    reject(name->span,
           inQuotes(describe(name)) + " is not the name of a record type whose fields are known");
  return *variable->recordProcedures;
}

/// A field is given by its name, or by a list with an item for each field before it.
const RecordProcedures::Field& fieldOf(const Use& use, const RecordProcedures& procedures) {
  const std::string type = inQuotes(describe(use[0]));
  if (use[2]->isList()) {
    if (use[2]->length >= procedures.fields.size())
      reject(use[0]->span, "a record of type " + type + " has fewer fields than this pattern");
    return procedures.fields[use[2]->length];
  }
  const auto field =
      std::ranges::find(procedures.fields.rbegin(), procedures.fields.rend(),
                        use.identifier(use[2])->name, &RecordProcedures::Field::name);
  if (field == procedures.fields.rend())
    reject(use[2]->span, inQuotes(describe(use[2])) + " is not a field of " + type);
  return *field;
}

} // namespace

std::vector<Variable*> RecordProcedures::all() const {
  std::vector<Variable*> procedures = {predicate};
  for (const Field& field : fields)
    procedures.insert(procedures.end(), {field.accessor, field.mutator});
  std::erase(procedures, nullptr);
  return procedures;
}

void attachProcedures(Expander& expander, const Syntax* typeName, RecordProcedures procedures) {
  Variable* name = variableNamed(expander, typeName);
  if (name == nullptr)
    return;
  for (const Variable* procedure : procedures.all())
    name->region->keep(*procedure->region);
  name->recordProcedures = std::make_shared<const RecordProcedures>(std::move(procedures));
}

Expression* expandRecordProcedure(Expander& expander, const Use& use) {
  const RecordProcedures& procedures = proceduresNamed(expander, use[0]);
  Variable* procedure = procedures.predicate;
  std::string owner = "the record type " + inQuotes(describe(use[0]));
  if (!use[1]->isNamed("predicate")) {
    const RecordProcedures::Field& field = fieldOf(use, procedures);
    procedure = use[1]->isNamed("accessor") ? field.accessor : field.mutator;
    owner = "the field " + inQuotes(field.name);
  }
  if (procedure == nullptr)
    reject(use[0]->span, owner + " has no " + describe(use[1]));
  return expander.reference(procedure, use.span);
}

} // namespace ingot::scheme
