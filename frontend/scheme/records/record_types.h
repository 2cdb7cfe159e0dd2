// Record types that have parents, protocols and descriptors: those of R6RS.
//
// A definition expands to calls of (ingot records), which makes types at run time. That serves
// evaluated code, which cannot know what subtypes will follow. Once a whole program has been
// expanded, each type whose ancestors are all known becomes *native*: it gets a layout that extends
// its parent's, and its procedures are rewritten to work on that layout in place. Its descriptor is
// then made only if the program asks for it, and holds procedures through which the library makes,
// reads and writes such records.
//
// A generative type within a procedure is *tagged*: its layout ends with a field for the descriptor
// that each run makes. A subtype that is made at run time has the layout of its nearest native
// ancestor, and one more field for a vector of its descriptor and its other fields.
#pragma once

#include "frontend/scheme/expand/forms.h"
#include "frontend/scheme/records/quoted_records.h"

#include <deque>
#include <map>
#include <memory>

namespace ingot::scheme {

struct Unit;

inline constexpr const char* kRecordsLibrary = "(ingot records)";

/// What two definitions with one uid must agree on.
struct RecordShape {
  struct Field {
    std::string name;
    bool isMutable = false;

    bool operator==(const Field&) const = default;
  };

  /// Empty for a generative type.
  std::string uid;
  /// Its own.
  std::vector<Field> fields;
  bool isSealed = false;
  bool isOpaque = false;

  bool operator==(const RecordShape&) const = default;
};

struct NativeType {
  std::string name;
  Span span;
  RecordShape shape;
  const NativeType* parent = nullptr;
  bool isTagged = false;
  Layout* layout = nullptr;

  // These wait for the whole program.
  /// For the subtypes that are made at run time, unless it is sealed.
  const Layout* extension = nullptr;
  /// A global, unless it is tagged.
  Variable* descriptor = nullptr;

  size_t slotOf(size_t field) const;
};

/// One use of `define-record-type`, with the expressions that are rewritten if its type is native.
struct RecordDefinition {
  struct Value {
    Variable* variable = nullptr;
    Expression* expression = nullptr;

    /// Keeps what has just been written, and gives it back. A copy for compile-time code displaces
    /// nothing.
    Expression* note(const Expander& expander, Expression* written);
  };

  struct Procedure {
    enum class Role : uint8_t { Constructor, Predicate, Accessor, Mutator };

    Role role;
    size_t field = 0;
    Value value;
  };

  /// Null if the type is made at run time.
  const NativeType* type = nullptr;
  RecordDefinition* parent = nullptr;
  /// The type's name is a variable, whose value is the constructor descriptor.
  Value name = {};
  Value descriptor = {};
  Value protocol = {};
  std::vector<Procedure> procedures = {};

  /// Whether the program needs the value of `name`.
  bool isReflected = false;
  /// Whether it has the shape of R7RS, and so a layout and no descriptor from the start.
  bool isPlain = false;

  /// Whether it or an ancestor has a protocol.
  bool followsProtocol() const;
  /// Whether its constructor can be written without descriptors.
  bool hasNativeConstructor() const;
};

class RecordTypes {
public:
  explicit RecordTypes(Expander& expander) : quoted(expander), expander_(expander) {}

  /// The type that has the same uid, or else a new one. Null if it cannot be native.
  const NativeType* declare(NativeType type);
  void add(std::shared_ptr<RecordDefinition> definition);

  /// A variable of (ingot records), which it imports if need be.
  Variable* helper(std::string_view name, Span user);
  bool isHelper(const Variable& variable) const;
  /// The globals through which evaluated code learns of the program's native types.
  std::vector<Variable*> gateways();

  /// Rewrites a whole program, when it is known what that shares with evaluated code.
  void makeNative();

  QuotedRecords quoted;
  /// Tells apart the layouts of R7RS's types in evaluated code.
  uint32_t lastSerial = 0;

private:
  Expander& expander_;
  /// Parents come first in both.
  std::deque<NativeType> types_;
  std::vector<std::shared_ptr<RecordDefinition>> definitions_;
  std::map<std::string, NativeType*> byUid_;
  /// Null until it has been imported.
  Unit* library_ = nullptr;
};

/// Whether a use of `define-record-type` is written as in R6RS.
bool hasRecordClauses(const Expander& expander, const Use& use);
void scanRecordClauses(Body& body, const Use& use);

} // namespace ingot::scheme
