// The procedures that come with the name of a record type, so that a pattern can take its records
// apart as fast as the program's own code does.
#pragma once

#include "frontend/scheme/core.h"

namespace ingot::scheme {

class Expander;

/// A procedure is null if the definition has none.
struct RecordProcedures {
  struct Field {
    std::string name;
    Variable* accessor = nullptr;
    Variable* mutator = nullptr;
  };

  Variable* predicate = nullptr;
  /// The inherited ones come first.
  std::vector<Field> fields;

  /// Those that are not null.
  std::vector<Variable*> all() const;
};

/// The name of the type must have just been declared, for the type or for its constructor.
void attachProcedures(Expander& expander, const Syntax* typeName, RecordProcedures procedures);

} // namespace ingot::scheme
