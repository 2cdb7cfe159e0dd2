// How a frontend runs code of its language while it lowers: the transformers of macros.
//
// Only a process with the runtime in it has an evaluator. The frontend never sees the runtime's
// values. It exchanges messages with the code that it runs.
#pragma once

#include "frontend/ir/holder.h"
#include "frontend/ir/module.h"

#include <memory>
#include <optional>
#include <variant>

namespace ingot {

namespace reader {
struct Datum;
} // namespace reader

/// The first datum is the whole.
using SharedData = std::shared_ptr<const Table<reader::Datum>>;

class Correspondent;

/// A fixnum, any other value that has a written form, one that has none, or a correspondent.
using Message = std::variant<int64_t, SharedData, Kept, std::shared_ptr<Correspondent>>;

/// A part of the frontend that evaluated code sees as a procedure of at most four arguments. It
/// lives for as long as that procedure can be reached.
class Correspondent : public Holder {
public:
  /// It must not throw or use the evaluator. Giving nothing ends the call with a mishap.
  virtual std::optional<Message> answer(std::span<const Message> arguments) = 0;
};

/// An error that would have ended a program.
struct Mishap {
  std::string message;
  /// Of the newest call in the user's source. The path is empty if there is none.
  std::string path;
  LineAndColumn place;
};

class Evaluator {
public:
  Evaluator() = default;
  Evaluator(const Evaluator&) = delete;
  Evaluator& operator=(const Evaluator&) = delete;
  virtual ~Evaluator() = default;

  /// Gives a function without parameters that runs a piece, which is linked as in session.h.
  virtual Kept load(ir::Module& piece, const Sources& sources) = 0;
  /// The value that a message stands for.
  virtual Kept keep(const Message& message) = 0;
  /// Keeps the global of this name. One that a piece has not had before then lasts only while it is
  /// kept, or while code that uses it can run.
  virtual Kept keepGlobal(std::string_view name) = 0;

  /// What a call does to the handling of errors, and to the end of the process, can be undone once
  /// it is over. That suits code that is no part of the running program.
  enum class Settings : uint8_t { Shared, Restored };
  using Outcome = std::variant<Message, Mishap>;
  /// With at most four arguments.
  virtual Outcome call(const Kept& function, std::span<const Message> arguments,
                       Settings settings) = 0;
};

} // namespace ingot
