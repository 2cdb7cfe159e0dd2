// Starting other programs, and waiting for their end.

#include "runtime/abi/primitives.h"
#include "runtime/io/opening.h"
#include "runtime/io/paths.h"
#include "runtime/io/pipelines.h"
#include "runtime/io/port.h"
#include "runtime/objects/calls.h"
#include "runtime/os/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vector>

namespace ingot::runtime {
namespace {

using abi::Value;

constexpr int kStandardStreamCount = 3;
constexpr int64_t kNullDevice = -1;
constexpr int64_t kStillRunning = 256;

/// A list of texts, as `exec` takes it.
class WordList {
public:
  explicit WordList(Value texts) {
    forEachItem(texts, [this](Value text) { words_.push_back(encode(codePointsOf(text))); });
    for (std::string& word : words_)
      pointers_.push_back(word.data());
    pointers_.push_back(nullptr);
  }

  char* const* pointers() const { return pointers_.data(); }
  bool hasNul() const {
    return std::ranges::any_of(words_, [](auto& word) { return word.find('\0') != word.npos; });
  }

private:
  std::vector<std::string> words_;
  std::vector<char*> pointers_;
};

/// What happens in the child before its program runs.
class Preparation {
public:
  Preparation() {
    posix_spawn_file_actions_init(&actions_);
    posix_spawnattr_init(&attributes_);
  }
  Preparation(const Preparation&) = delete;
  Preparation& operator=(const Preparation&) = delete;
  ~Preparation() {
    for (const int copy : copies_)
      close(copy);
    posix_spawnattr_destroy(&attributes_);
    posix_spawn_file_actions_destroy(&actions_);
  }

  void connect(int target, Value stream) {
    if (stream == Value::fixnum(kNullDevice))
      note(posix_spawn_file_actions_addopen(&actions_, target, "/dev/null", O_RDWR, 0));
    else if (stream.isFixnum())
      duplicate(static_cast<int>(stream.asFixnum()), target);
    else
      connectPort(target, stream);
  }

  void enter(Value directory) {
    note(posix_spawn_file_actions_addchdir_np(&actions_, pathOf(directory).c_str()));
  }

  void startGroup() { note(posix_spawnattr_setflags(&attributes_, POSIX_SPAWN_SETPGROUP)); }

  /// Gives the child's ID, or minus an `errno`.
  int64_t spawn(char* const* words, char* const* environment) {
    pid_t child = 0;
    if (error_ == 0)
      note(posix_spawnp(&child, words[0], &actions_, &attributes_, words, environment));
    return error_ == 0 ? child : -error_;
  }

private:
  void note(int error) { error_ = error_ != 0 ? error_ : error; }

  void duplicate(int source, int target) {
    if (source != target)
      note(posix_spawn_file_actions_adddup2(&actions_, source, target));
  }

  void connectPort(int target, Value port) {
    const PortTurn turn(port);
    int source = port.as<Port>()->descriptor();
    if (abi::ingot_pipeline_of(port) != kNoPipeline)
      fcntl(source, F_SETFL, 0);
    // By then the child may have another file in that place.
    if (source < target) {
      source = fcntl(source, F_DUPFD_CLOEXEC, kStandardStreamCount);
      if (source < 0)
        return note(errno);
      copies_.push_back(source);
    }
    duplicate(source, target);
  }

  posix_spawn_file_actions_t actions_{};
  posix_spawnattr_t attributes_{};
  std::vector<int> copies_;
  int error_ = 0;
};

Value openPipeEnd(int descriptor, Value name, bool isInput) {
  const Value port = portOnDescriptor(descriptor, pathOf(name), isInput, /*isTextual=*/true);
  port.as<Port>()->set(Port::kBinary, true);
  return port;
}

/// Leaves the descriptor's position alone.
bool fillFile(int descriptor, std::string_view bytes) {
  for (off_t offset = 0; offset < std::ssize(bytes);) {
    const ssize_t count = pwrite(descriptor, &bytes[offset], bytes.size() - offset, offset);
    if (count < 0)
      return false;
    offset += count;
  }
  return true;
}

} // namespace

extern "C" {

Value ingot_make_pipe(Value name) {
  std::array<int, 2> ends{};
  if (retryAfterReclaiming(-1, [&] { return pipe2(ends.data(), O_CLOEXEC); }) < 0)
    return Value::fixnum(errno);
  const Value input = openPipeEnd(ends[0], name, true);
  return prepend(input, openPipeEnd(ends[1], name, false));
}

Value ingot_open_memory_file(Value bytevector) {
  constexpr const char* kName = "input";
  const int descriptor = retryAfterReclaiming(-1, [] { return memfd_create(kName, MFD_CLOEXEC); });
  if (descriptor >= 0 && !fillFile(descriptor, abi::bytesOf(bytevector))) {
    const int error = errno;
    close(descriptor);
    return Value::fixnum(error);
  }
  return portOnDescriptor(descriptor, kName, /*isInput=*/true, /*isTextual=*/false);
}

int64_t ingot_start_child(Value texts, Value streams, Value directory, Value entries,
                          bool startsGroup) {
  OutputStream::flushAll();
  const WordList words(texts);
  const WordList environment(entries);
  if (words.hasNul() || environment.hasNul())
    return -EINVAL;

  Preparation preparation;
  for (int target = 0; target < kStandardStreamCount; ++target)
    preparation.connect(target, streams.as<abi::Vector>()->items()[target]);
  if (directory != abi::kFalse)
    preparation.enter(directory);
  if (startsGroup)
    preparation.startGroup();
  return preparation.spawn(words.pointers(),
                           entries == abi::kFalse ? environ : environment.pointers());
}

int64_t ingot_reap_child(int64_t child) {
  int status = 0;
  const pid_t reaped = waitpid(static_cast<pid_t>(child), &status, WNOHANG);
  if (reaped <= 0)
    return reaped == 0 ? kStillRunning : -errno;
  return WIFEXITED(status) ? WEXITSTATUS(status) : kFirstSignalStatus + WTERMSIG(status);
}

int64_t ingot_await_child(int64_t child, int64_t pipeline, int64_t deadline) {
  const int watcher =
      retryAfterReclaiming(-1, [=] { return static_cast<int>(syscall(SYS_pidfd_open, child, 0)); });
  if (watcher < 0)
    return errno;
  // A port closes it even if an interrupt at the REPL abandons the wait.
  const Value owner = portOnDescriptor(watcher, "a child", /*isInput=*/true, /*isTextual=*/false);
  const pollfd wanted = {watcher, POLLIN, 0};
  awaitAttending({&wanted, 1}, pipeline, deadline);
  abi::ingot_port_close(owner);
  return 0;
}

} // extern "C"
} // namespace ingot::runtime
