// Programs and libraries: finds each library when it is first imported, expands it once, and puts
// the forms of them all in order.
#pragma once

#include "frontend/scheme/core.h"
#include "frontend/scheme/expand/environment.h"
#include "frontend/scheme/libraries/catalogue.h"
#include "frontend/scheme/libraries/declarations.h"
#include "frontend/scheme/libraries/source_files.h"

#include <map>

namespace ingot::scheme {

class Expander;

/// A program or a library.
struct Unit {
  TopLevel topLevel;
  std::vector<TopLevelForm> forms;
  /// The libraries that must run before it.
  std::vector<const Unit*> imports;
  /// Of a library: what was read to expand it.
  std::vector<FileId> files;
  /// Of a library: whether a session has run it, or is about to.
  mutable bool isScheduled = false;
  /// Of an environment: whether it has new names from libraries that `imports` no longer lists.
  bool hasAbandonedImports = false;
};

using Units = std::vector<const Unit*>;

/// Adds a unit after those that it imports, leaving out the ones that are `done`.
void appendInOrder(const Unit& unit, std::unordered_set<const Unit*>& done, Units& units);

/// Names and their meanings, in the order of their export.
using Exports = std::vector<std::pair<Identifier*, Binding>>;

/// Its methods throw a SyntaxError.
class Libraries {
public:
  explicit Libraries(Expander& expander);

  void expandProgram(FileId file);
  Unit& program() { return program_; }
  /// The program and its libraries, in the order in which they run.
  Units programUnits() const;

  void import(const Syntax* set, Unit& unit);
  /// What an import set holds. Its library is to run before `unit`, in which nothing is bound.
  Exports resolveImportSet(const Syntax* set, Unit& unit);
  /// Imports what a program with no `import` sees: R7RS-small at once, and each name of
  /// (ingot everyday) when it is first used.
  void importStandard(Unit& unit, Span user);
  /// The second part of that.
  void offerEverydayNames(Unit& unit);
  std::vector<Identifier*> everydayNames();
  /// Makes the exports of `(ingot name)` available to `helper`.
  void importHelpers(std::string_view name, Span user);
  /// Those that any code may need, unless that has been done.
  void importUsualHelpers(Span user);
  const Unit& helpers() const { return helpers_; }

  /// A built-in library, such as "(ingot eval)", or null if nothing has imported it.
  const Unit* findBuiltin(const std::string& name) const;
  /// One that something has imported.
  Unit& builtin(const std::string& name) { return builtins_.at(name)->unit; }
  /// What the libraries of the user export.
  std::vector<Binding> usersExports() const;
  /// Lets the user mend the libraries that were read or expanded since `startPiece`: the next
  /// import of one reads it anew.
  void forgetRecent();
  void startPiece() { recent_.clear(); }
  /// It changes whenever a name may have come to mean another library.
  size_t forgottenCount() const { return forgottenCount_; }

  /// Whether a form looks like an `import`, a `define-library` or a `library`.
  static bool isDeclaration(const Syntax* form);
  void takeDeclaration(const Syntax* form, Unit& unit);

  bool exists(const Syntax* syntax);
  /// The forms of the file, if a form of a top level is a `load` that is to be compiled in.
  std::optional<SyntaxList> readLoaded(const Syntax* form);
  /// The end of a message about an unbound name: which library, or which other system, has it.
  /// It is empty if none is known to.
  std::string whereaboutsOf(std::string_view name);
  /// A standard procedure on lists or vectors, whatever the program imports.
  Variable* helper(std::string_view name, Span user);

private:
  struct Library {
    enum class State : uint8_t { Declared, Expanding, Expanded };

    std::string name;
    Version version;
    /// The `define-library` or `library` form.
    const Syntax* definition = nullptr;
    State state = State::Declared;
    Unit unit;
    Exports exports;
  };

  using Shelf = std::map<std::string, std::shared_ptr<Library>>;

  /// What the declarations of a library amount to, beside its imports.
  struct Contents {
    /// Each has a name within the library, and one outside.
    std::vector<std::pair<const Syntax*, const Syntax*>> exports;
    SyntaxList body;
    /// What it exports without importing it, as a built-in one does by `same-as`.
    Exports forwarded;
  };

  /// Who gives a name a meaning: R7RS-small, another built-in library, or neither.
  enum class Origin : uint8_t { Standard, Extension, User };

  const Syntax* nameOf(std::string_view first, std::string_view second, Span span);
  bool isWithinBuiltin() const;
  std::optional<SourceFiles::Location> locate(const LibraryName& name) const;
  /// Gives `(srfi 1)` for R6RS's names of it, unless the user has a library of that very name.
  LibraryName resolveAlias(const LibraryName& name) const;
  Library& shelve(Shelf& shelf, const std::string& name, TopLevel::Role role, Region& region);
  Library& declare(const Syntax* definition, TopLevel::Role role);
  void declareAll(const SyntaxList& forms, TopLevel::Role role);
  void forget(const std::string& name);
  void readLibraries(const SourceFiles::Location& location, Span user);
  Library& findOrRead(const LibraryName& name, bool isBuiltinOnly);
  Library& require(const LibraryName& name);
  void expand(Library& library, Span user);

  // declarations.cpp
  Contents collect(Library& library);
  void collect(SyntaxSpan declarations, Unit& unit, Contents& contents);
  void collectExports(SyntaxSpan specs, Unit& unit, Contents& contents);
  void forward(SyntaxSpan sets, Unit& unit, Contents& contents);
  void resolveExports(Library& library, const Contents& contents);

  // programs.cpp
  SyntaxList takeLeadingDeclarations(const SyntaxList& forms, Unit& program);
  bool isChezScript(const Unit& program) const;

  // imports.cpp
  Origin originOf(const Exports::value_type& meaning) const;
  bool imports(const Unit& unit, const std::string& builtin) const;
  /// Whether an import may give a name that is already imported another meaning.
  bool mayReplace(const Syntax* set, const Unit& unit) const;
  std::optional<TopLevel::Entry> importEveryday(const Syntax* name, Unit& unit);

  // ../missing/whereabouts.cpp
  std::optional<std::string> exporterOf(std::string_view spelling);
  std::optional<std::string> usersExporterOf(Identifier* name) const;

  Expander& expander_;
  Catalogue catalogue_;
  /// Each keeps its region. One that is forgotten lasts while what has imported it does.
  Shelf libraries_;
  /// Those of runtime/lib. They import only each other, even where the user has one of the same
  /// name.
  Shelf builtins_;
  size_t forgottenCount_ = 0;
  std::vector<std::string> recent_;
  /// Those being expanded, each imported by the one before.
  std::vector<const Library*> active_;
  Unit helpers_;
  bool hasUsualHelpers_ = false;
  Unit& program_;
};

} // namespace ingot::scheme
