// Directories, the status of files, and the environment.
#include "runtime/abi/primitives.h"
#include "runtime/io/paths.h"
#include "runtime/numbers/words.h"
#include "runtime/objects/calls.h"
#include "runtime/os/world.h"
#include "runtime/text/symbols.h"

#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <dirent.h>
#include <sys/stat.h>
#include <unistd.h>

namespace ingot::runtime {
namespace {

using abi::Value;
using PathBuffer = std::array<char, PATH_MAX>;

int64_t outcomeOf(int status) {
  return status == 0 ? 0 : errno;
}

Value failure() {
  return Value::fixnum(errno);
}

} // namespace

extern "C" {

int64_t ingot_make_directory(Value path, int64_t mode) {
  return outcomeOf(mkdir(pathOf(path).c_str(), mode));
}

int64_t ingot_remove_directory(Value path) {
  return outcomeOf(rmdir(pathOf(path).c_str()));
}

int64_t ingot_change_directory(Value path) {
  return outcomeOf(chdir(pathOf(path).c_str()));
}

int64_t ingot_rename_file(Value from, Value to) {
  return outcomeOf(std::rename(pathOf(from).c_str(), pathOf(to).c_str()));
}

int64_t ingot_make_link(Value target, Value path, bool isSymbolic) {
  return outcomeOf((isSymbolic ? symlink : link)(pathOf(target).c_str(), pathOf(path).c_str()));
}

int64_t ingot_set_file_mode(Value path, int64_t mode) {
  return outcomeOf(chmod(pathOf(path).c_str(), mode));
}

int64_t ingot_set_environment(Value name, Value value) {
  // Whoever reads it, `environ` must not move meanwhile.
  const world::Halt halt;
  if (!abi::isObject(value, Kind::Text))
    return outcomeOf(unsetenv(pathOf(name).c_str()));
  const std::string bytes = encode(codePointsOf(value));
  if (bytes.find('\0') != std::string::npos)
    return EINVAL;
  return outcomeOf(setenv(pathOf(name).c_str(), bytes.c_str(), 1));
}

Value ingot_environment_entry(int64_t index) {
  char** entry = environ;
  for (; index > 0 && *entry != nullptr; --index)
    ++entry;
  return *entry != nullptr ? decodeText(*entry) : abi::kAbsent;
}

Value ingot_list_directory(Value path, bool includesHidden) {
  dirent** entries = nullptr;
  int count = scandir(pathOf(path).c_str(), &entries, nullptr, alphasort);
  if (count < 0)
    return failure();
  Value names = abi::kEmptyList;
  while (count-- > 0) {
    const std::string_view name = entries[count]->d_name;
    if (name != "." && name != ".." && (includesHidden || !name.starts_with('.')))
      names = prepend(decodeText(name), names);
    std::free(entries[count]);
  }
  std::free(static_cast<void*>(entries));
  return names;
}

Value ingot_file_status(Value path, bool follows) {
  struct stat status{};
  if ((follows ? stat : lstat)(pathOf(path).c_str(), &status) != 0)
    return failure();
  Value fields = abi::kEmptyList;
  for (const timespec time : {status.st_ctim, status.st_mtim, status.st_atim})
    fields = prepend(makeInteger(time.tv_sec), prepend(makeInteger(time.tv_nsec), fields));
  for (const int64_t size :
       std::array<int64_t, 3>{status.st_blocks, status.st_blksize, status.st_size})
    fields = prepend(makeInteger(size), fields);
  for (const uint64_t number :
       std::array<uint64_t, 7>{status.st_rdev, status.st_gid, status.st_uid, status.st_nlink,
                               status.st_mode, status.st_ino, status.st_dev})
    fields = prepend(makeUnsignedInteger(number), fields);
  return fields;
}

Value ingot_read_link(Value path) {
  PathBuffer target;
  const ssize_t length = readlink(pathOf(path).c_str(), target.data(), target.size());
  return length < 0 ? failure() : decodeText({target.data(), static_cast<size_t>(length)});
}

Value ingot_real_path(Value path) {
  PathBuffer real;
  return realpath(pathOf(path).c_str(), real.data()) == nullptr ? failure()
                                                                : decodeText(real.data());
}

Value ingot_make_temporary_file(Value prefix) {
  std::string path = encode(codePointsOf(prefix)) + "XXXXXX";
  const int descriptor = mkstemp(path.data());
  if (descriptor < 0)
    return failure();
  close(descriptor);
  return decodeText(path);
}

Value ingot_errno_name(int64_t number) {
  const char* name = strerrorname_np(static_cast<int>(number));
  return intern(name != nullptr ? name : "unknown");
}

Value ingot_errno_message(int64_t number) {
  return decodeText(std::strerror(static_cast<int>(number)));
}

} // extern "C"

} // namespace ingot::runtime
