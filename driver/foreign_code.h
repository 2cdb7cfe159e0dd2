// The C code that is linked with a program: the object files and libraries of the command line.
#pragma once

#include "driver/link.h"
#include "driver/options.h"
#include "frontend/ir/module.h"

namespace ingot::driver {

/// It is empty unless the options ask for an executable. Fails unless all its files are there.
ForeignCode findForeignCode(const Options& options);
/// The paths of those files.
std::vector<std::string> findForeignFiles(const Options& options);

/// Takes the linker's errors. Unless they are the compiler's own fault, fails with what they mean.
void explainLinkErrors(std::string_view errors, const Options& options, const ir::Module& module);

} // namespace ingot::driver
