// Code that arrives while a program runs: what is typed at the REPL, and what `eval` is given.
//
// A session lowers one piece of input at a time, to a module of its own. The evaluator runs that
// module's initializers in order, and the result of the last is the result of the piece.
//
// Pieces are linked by name. Globals of one name are one variable, which is absent until something
// sets it, and lasts for good unless the session asks otherwise: see `Evaluator::keepGlobal`. A
// global with no name is the piece's own. Layouts or functions that agree in name and printed form
// pass each other's type tests.
//
// To give a language `eval`:
//
//   1. Call the primitive PrepareText or PrepareDatum. It hands a piece to the language's session,
//      and gives a function without parameters. Call or tail-call that to run the piece.
//   2. If the program can reach that primitive, set `sharing` on the globals that a piece may use.
//      They are linked by name too. Read costs little; ReadAndWrite hides a global's value from the
//      optimiser. A piece can also add globals that the program does not have.
//   3. List its library in INGOT_RUN_TIME_FRONTENDS, in frontend/CMakeLists.txt, and give the
//      Language the symbol by which an executable finds it, from its name:
//        extern const Language kLanguage asm("ingot_language_NAME");
//
// The optimiser chooses how a program's records and cells are laid out, so a piece can neither test
// for the program's layouts and functions nor reach their fields. Share functions that do it, or
// use what the runtime lays out: pairs, vectors, lists, dicts and instances.
#pragma once

#include "frontend/ir/language.h"

namespace ingot {

namespace reader {
struct Datum;
} // namespace reader

struct Piece {
  /// Its text, unless it is a datum.
  FileId file;
  /// From PrepareDatum. The first is the whole, and none has a span. Any string is a String, and
  /// `Module::liveValue` gives back the value behind any datum.
  const Table<reader::Datum>* data = nullptr;
  /// Whether it was typed at the REPL. Its code then also prints the language's echo.
  bool isTyped = false;
  /// Otherwise, the last argument of the primitive, whose meaning is up to the language.
  int64_t mode = 0;
};

class Session {
public:
  virtual ~Session() = default;

  /// Fills an empty module, `messages` included. If it reports an error, nothing runs.
  virtual void lower(const Piece& piece, ir::Module& module) = 0;
  /// Whether it still points into the text of the piece that it has just lowered. If not, the text
  /// that a program passes is freed.
  virtual bool keepsText() const { return true; }
  /// Says that the last piece has been loaded, or that its errors have been read.
  virtual void finishPiece() {}

  // The rest serves the REPL.

  /// For the first line of a piece, or for a further one.
  virtual std::string prompt(bool isContinued) const { return isContinued ? "  " : "> "; }
  /// The length of the first piece in some whole lines, or nothing if it needs more of them. Text
  /// that no further line can mend is a piece, so that `lower` reports its error.
  virtual std::optional<size_t> measure(std::string_view text) const = 0;
  /// The names to complete, in any order.
  virtual std::vector<std::string> names() const = 0;
  /// The characters that end a name, beside white space.
  virtual std::string_view delimiters() const { return "()[]{}\"'`,;"; }
  /// Says that an error or an interrupt has cut short the run of the last piece that was typed.
  virtual void noteFailure() {}
  /// Follows that. It may fill an empty module with code to run before the next prompt.
  virtual void lowerRecovery(ir::Module& /*module*/) {}
};

} // namespace ingot
