// Opening and closing files. One that the program drops is closed when its port is collected.

#include "runtime/abi/primitives.h"
#include "runtime/io/opening.h"
#include "runtime/io/paths.h"
#include "runtime/io/pipelines.h"
#include "runtime/io/port.h"
#include "runtime/os/descriptors.h"
#include "runtime/os/waiting.h"

#include <cerrno>
#include <fcntl.h>
#include <unistd.h>
#include <utility>

namespace ingot::runtime {

struct OpenFile {
  InputStream* input = nullptr;
  OutputStream* output = nullptr;
};

namespace {

using abi::Value;

// The options of the OpenOutputFile primitive, as bits.
constexpr int64_t kCreates = 1;
constexpr int64_t kMustBeNew = 2;
constexpr int64_t kTruncates = 4;
constexpr int64_t kAppends = 8;
constexpr int64_t kWillBeRead = 16;
constexpr int64_t kRefusesLinks = 32;

int flagsForOptions(int64_t options, bool isInput = false) {
  const auto flagIf = [=](int64_t option, int flag) { return (options & option) != 0 ? flag : 0; };
  const int outputAccess = (options & kWillBeRead) != 0 ? O_RDWR : O_WRONLY;
  return (isInput ? O_RDONLY : outputAccess) | flagIf(kCreates, O_CREAT) |
         flagIf(kMustBeNew, O_EXCL) | flagIf(kTruncates, O_TRUNC) | flagIf(kAppends, O_APPEND) |
         flagIf(kRefusesLinks, O_NOFOLLOW);
}

void finalize(void* resource) {
  const auto* file = static_cast<OpenFile*>(resource);
  dismissPipe(file->input, file->output);
  if (file->input != nullptr)
    file->input->close();
  if (file->output != nullptr)
    file->output->abandon();
  delete file;
}

void closeWhenCollected(Value value) {
  Port& port = *value.as<Port>();
  port.file = new OpenFile{port.input, port.output};
  gc::addFinalizer(value, finalize, port.file);
}

Value portOrErrno(InputStream* input, OutputStream* output, bool isTextual) {
  if (input == nullptr && output == nullptr)
    return Value::fixnum(errno);
  const Value port = makePort(
      {.flags = Port::flagsFor(input != nullptr, isTextual), .input = input, .output = output});
  closeWhenCollected(port);
  return port;
}

} // namespace

Value portOnDescriptor(int descriptor, std::string_view name, bool isInput, bool isTextual) {
  if (descriptor < 0)
    return Value::fixnum(errno);
  return isInput ? portOrErrno(InputStream::adopt(descriptor, name), nullptr, isTextual)
                 : portOrErrno(nullptr, OutputStream::adopt(descriptor, name), isTextual);
}

extern "C" {

Value ingot_open_file(Value path, bool isInput, bool isTextual) {
  if (!isInput)
    return abi::ingot_open_output_file(path, kCreates | kTruncates, isTextual);
  return portOrErrno(openOrReclaim<InputStream>(pathOf(path)), nullptr, isTextual);
}

Value ingot_extend_file(Value path) {
  return abi::ingot_open_output_file(path, kCreates | kAppends, true);
}

Value ingot_open_output_file(Value path, int64_t options, bool isTextual) {
  return portOrErrno(nullptr, openOrReclaim<OutputStream>(pathOf(path), flagsForOptions(options)),
                     isTextual);
}

Value ingot_open_file_with_mode(Value text, int64_t options, int64_t mode, bool isInput,
                                bool isTextual) {
  const std::string path = pathOf(text);
  const int flags = flagsForOptions(options, isInput);
  const int descriptor =
      retryAfterReclaiming(-1, [&] { return openDescriptor(path, flags, mode); });
  // Or else its position would be 0 until the first write.
  if (descriptor >= 0 && !isInput && (options & kAppends) != 0)
    lseek(descriptor, 0, SEEK_END);
  return portOnDescriptor(descriptor, path, isInput, isTextual);
}

Value ingot_open_standard_stream(int64_t descriptor) {
  if (descriptor == STDIN_FILENO)
    return makePort({.flags = Port::flagsFor(true, false), .input = &standardInput});
  return makePort({.flags = Port::flagsFor(false, false),
                   .output = descriptor == STDOUT_FILENO ? &standardOutput : &standardError});
}

Value ingot_port_hand_over(Value value, bool isTextual) {
  Port& old = *value.as<Port>();
  const Held held(old.lock);
  const Value heir = makePort(old);
  Port& port = *heir.as<Port>();
  port.attachment = abi::kFalse;
  port.set(Port::kBinary, !isTextual);
  port.set(Port::kTextual | Port::kReplacesStrayBytes, isTextual);
  if (old.file != nullptr)
    closeWhenCollected(heir);
  old.input = nullptr;
  old.output = nullptr;
  abi::ingot_port_close(value);
  return heir;
}

void ingot_port_close(Value value) {
  Port& port = *value.as<Port>();
  const Held held(port.lock);
  port.lock.neverFavour();
  port.flags &= ~Port::kOpen;
  if (port.file != nullptr)
    *port.file = {};
  dismissPipe(port.input, port.output);
  if (InputStream* input = std::exchange(port.input, nullptr))
    input->close();
  if (OutputStream* output = std::exchange(port.output, nullptr))
    output->close();
}

bool ingot_port_is_terminal(Value port) {
  const PortTurn turn(port, PortTurn::Need::AnyState);
  return isatty(port.as<Port>()->descriptor()) != 0;
}

int64_t ingot_port_sync(Value port) {
  const PortTurn turn(port, PortTurn::Need::AnyState);
  abi::ingot_port_flush(port);
  const int descriptor = port.as<Port>()->descriptor();
  return waitingCall([=] { return fsync(descriptor); }) == 0 ? 0 : errno;
}

bool ingot_file_exists(Value path) {
  return access(pathOf(path).c_str(), F_OK) == 0;
}

int64_t ingot_delete_file(Value text) {
  const std::string path = pathOf(text);
  return unlink(path.c_str()) == 0 ? 0 : errno;
}

} // extern "C"
} // namespace ingot::runtime
