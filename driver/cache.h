// The executables that `ingot run` keeps between runs.
//
// An entry is one file. Its name is a hash of all that is known before compiling: the compiler, the
// options and the source. It lists the other paths that the frontend looked up, with what it found
// there, and serves only while they are unchanged. Entries appear by renaming and are read whole,
// so concurrent runs need no lock.
//
// The cache never fails: if it cannot be used, programs are simply compiled.
#pragma once

#include "driver/options.h"

#include <filesystem>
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

} // namespace ingot::driver
