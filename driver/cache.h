// What is kept between builds: the executables of `ingot run`, and the parts of large programs.
//
// An entry is one file, whose name is a hash of what went into it. Entries appear by renaming and
// are read whole, so concurrent builds need no lock.
//
// The cache never fails: if it cannot be used, programs are simply compiled.
#pragma once

#include "driver/options.h"

#include <filesystem>
#include <mutex>
#include <optional>
#include <string>

namespace ingot::driver {

struct Product {
  std::string bytes;
  /// In the options' style of messages.
  std::string warnings;
  /// Of a library, which is never cached.
  std::string header;
};

/// The key is all that is known before compiling: the compiler, the options and the source. An
/// entry lists the other paths that the frontend looked up, with what it found there, and serves
/// only while they are unchanged.
class RunCache {
public:
  RunCache(const Options& options, const SourceFile& source);

  std::optional<Product> find() const;
  /// The process must have no other thread.
  void store(const Product& product, const Sources& sources) const;

private:
  uint64_t sizeLimit_;
  std::string sourcePath_;
  /// Empty if there is no cache.
  std::filesystem::path entry_;
};

/// The object code of parts. The key is the compiler and the whole content of the part.
class PartCache {
public:
  explicit PartCache(const Options& options) : options_(options) {}

  // Any thread may call these two.
  std::optional<std::string> find(std::string_view content);
  void add(std::string_view content, std::string_view object);

  /// Writes what has been added. The process must have no other thread.
  void store() const;

private:
  /// Empty if there is no cache. A program with no parts never opens it.
  std::filesystem::path entryFor(std::string_view content);

  const Options& options_;
  std::once_flag opening_;
  std::filesystem::path folder_;
  std::string keyOfCompiler_;
  std::mutex mutex_;
  std::vector<std::pair<std::filesystem::path, std::string>> added_;
};

} // namespace ingot::driver
