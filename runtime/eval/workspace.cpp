#include "runtime/eval/workspace.h"

#include "frontend/builtin/files.h"
#include "frontend/support/odd_characters.h"
#include "runtime/abi/failure.h"
#include "runtime/abi/primitives.h"
#include "runtime/abi/program.h"
#include "runtime/abi/thread.h"
#include "runtime/eval/data.h"
#include "runtime/eval/frontend_stack.h"
#include "runtime/eval/globals.h"
#include "runtime/eval/kept_values.h"
#include "runtime/eval/linked_shapes.h"
#include "runtime/eval/loader.h"
#include "runtime/gc/stack.h"
#include "runtime/objects/calls.h"
#include "runtime/objects/strings.h"
#include "runtime/os/world.h"
#include "runtime/text/symbols.h"

#include <algorithm>

namespace ingot::eval {
namespace {

using abi::Value;

#ifdef __x86_64__
constexpr const char* kArchitecture = "x86_64";
#else
constexpr const char* kArchitecture = "aarch64";
#endif

/// A loader that is cut short is left in disorder, and the REPL goes on after a stack overflow. So
/// that must come first.
void requireStackRoom() {
  const gc::Range stack = abi::thread.stackBounds;
  const size_t left = gc::addressOf(__builtin_frame_address(0)) - stack.begin;
  if (left < std::min(kFrontendStackSize, (stack.end - stack.begin) / 2))
    runtime::die(ingot_program.stackOverflow);
}

/// What pieces leave outside the heap does not fill it, and so would cause no collection.
void freeDeadPieces() {
  const bool areShapesDue = LinkedShapes::haveGrown();
  if (!areShapesDue && !haveHoldersGrown())
    return;
  const runtime::world::Halt halt;
  gc::collect();
  if (areShapesDue)
    LinkedShapes::freeUnused();
}

/// The first error, as a string.
Value describeError(const Workspace& workspace) {
  const Diagnostic& error =
      *std::ranges::find(workspace.diagnostics.all(), Severity::Error, &Diagnostic::severity);
  return runtime::makeString(placeOf(error.span, workspace.sources) + error.message);
}

// These give a function or a message. Failing is left to callers that have nothing to destroy.

[[gnu::noinline]] Value prepareText(Value name, Value text, int64_t mode) {
  const Workspace::Turn turn;
  Workspace& workspace = Workspace::get();
  Session& session = workspace.session();
  const std::string path(runtime::viewString(name));
  const FileId file = workspace.sources.add(path, std::string(runtime::viewString(text)));
  const std::optional<Value> function = workspace.prepare({.file = file, .mode = mode});
  const Value result = function ? *function : describeError(workspace);
  if (!session.keepsText())
    workspace.sources.remove(file);
  session.finishPiece();
  return result;
}

[[gnu::noinline]] Value prepareDatum(Value datum, int64_t mode) {
  const Workspace::Turn turn;
  Workspace& workspace = Workspace::get();
  reader::Data data;
  const Value liveValues = convertToData(datum, data);
  // The caller may be a macro, which is part of the way through another piece.
  Diagnostics outer = std::move(workspace.diagnostics);
  const std::optional<Value> function =
      workspace.prepare({.data = &data, .mode = mode}, liveValues);
  const Value result = function ? *function : describeError(workspace);
  workspace.diagnostics = std::move(outer);
  workspace.session().finishPiece();
  return result;
}

/// The handler gets the symbol `syntax` as a third argument.
Value requireFunction(Value result) {
  if (result.tag() == abi::Tag::Callable)
    return result;
  if (runtime::process.errorHandler != abi::kAbsent) {
    const Value category = runtime::intern("syntax");
    runtime::call(runtime::process.errorHandler, result, abi::kEmptyList, category);
  }
  runtime::die(runtime::viewString(result));
}

} // namespace

// A macro may start the program's second thread, so the lock is taken even before that.
Workspace::Turn::Turn() {
  static constinit runtime::Lock lock;
  held_.take(lock, runtime::Wait::Stopped);
}

Workspace::Workspace()
    : context{.sources = sources,
              .diagnostics = diagnostics,
              .architecture = kArchitecture,
              .builtinFile = runTimeFile,
              .hasGlobal = hasGlobal,
              .evaluator = &evaluator} {}

Workspace& Workspace::get() {
  [[clang::no_destroy]] static Workspace workspace;
  return workspace;
}

Session& Workspace::session() {
  if (!session_)
    session_ = ingot_program_language.startSession(context);
  return *session_;
}

void Workspace::startAfresh() {
  session_.reset();
  forgetNamedGlobals();
}

std::optional<Value> Workspace::prepare(const Piece& piece, Value liveValues) {
  freeDeadPieces();
  diagnostics = {};
  // Nobody asks what a running program has read.
  sources.lookups().clear();
  const auto module = std::make_unique<ir::Module>();
  runOnFrontendStack([this, piece, target = module.get()] { session().lower(piece, *target); });
  nameOddCharacters(sources, diagnostics);
  if (diagnostics.hasErrors())
    return std::nullopt;
  messages = module->messages;
  return loadPiece(*module, sources, liveValues);
}

Value Workspace::prepareRecovery() {
  diagnostics = {};
  const auto module = std::make_unique<ir::Module>();
  runOnFrontendStack([this, target = module.get()] { session().lowerRecovery(*target); });
  return loadPiece(*module, sources);
}

Value Workspace::loadPiece(ir::Module& module, const Sources& itsSources, Value liveValues) const {
  if (beforeLoading != nullptr)
    beforeLoading(module);
  return load(module, {.sources = itsSources,
                       .hasContinuations = ingot_program_language.hasContinuations,
                       .isPiece = true,
                       .liveValues = liveValues});
}

extern "C" Value ingot_prepare_text(Value name, Value text, int64_t mode) {
  requireStackRoom();
  return requireFunction(prepareText(name, text, mode));
}

extern "C" Value ingot_prepare_datum(Value datum, int64_t mode) {
  requireStackRoom();
  return requireFunction(prepareDatum(datum, mode));
}

} // namespace ingot::eval
