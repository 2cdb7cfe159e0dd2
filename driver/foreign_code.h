// The C code that is linked with a program: the object files and archives of the command line.
#pragma once

#include "driver/options.h"
#include "frontend/ir/module.h"

namespace ingot::driver {

class ForeignCode {
public:
  /// Finds the files, or fails. `runtimeFolder` holds the libraries that every program has.
  ForeignCode(const Options& options, const std::filesystem::path& runtimeFolder,
              const ir::Module& module, const Sources& sources);

  /// Absolute paths, which the linker cannot take for options.
  const std::vector<std::string>& files() const { return files_; }

  /// Takes the linker's errors. Unless they are the compiler's own fault, reports them and exits.
  void explain(std::string_view errors) const;

private:
  std::vector<std::string> files_;
  const ir::Module& module_;
  const Sources& sources_;
};

} // namespace ingot::driver
