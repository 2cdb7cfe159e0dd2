#include "driver/foreign_code.h"

#include "driver/failure.h"
#include "frontend/ir/foreign.h"
#include "frontend/support/diagnostics.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/Twine.h>
#include <llvm/BinaryFormat/Magic.h>

#include <map>

namespace ingot::driver {
namespace {

namespace fs = std::filesystem;

bool isPresent(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

/// The linker would take any other file for a script, which only a system's `libNAME.so` may be.
std::string checkedPath(const std::string& path, const Options& options, bool mayBeScript = false) {
  llvm::file_magic magic;
  if (std::error_code error = llvm::identify_magic(path, magic))
    fail(Status::CannotRead, "cannot read " + quote(path) + ": " + error.message());
  const bool isShared = magic == llvm::file_magic::elf_shared_object;
  if (isShared && !options.isDynamic)
    fail(Status::Usage, quote(path) + " is a shared library, which needs --dynamic");
  if (magic != llvm::file_magic::elf_relocatable && magic != llvm::file_magic::archive &&
      !isShared && !mayBeScript)
    fail(Status::BadSource, quote(path) + " is not an object file or an archive");
  if (std::error_code ignored; fs::equivalent(path, options.output, ignored))
    fail(Status::Usage, "the output would overwrite " + quote(path));
  if (std::error_code ignored; fs::equivalent(path, options.depfile, ignored))
    fail(Status::Usage, "the depfile would overwrite " + quote(path));
  return path;
}

std::vector<std::string> foldersOfLibraries(const Options& options) {
  const std::string triple = std::string(options.target->name) + "-linux-gnu";
  std::vector<std::string> folders = options.linkFolders;
  if (options.target->isHost())
    folders.emplace_back("/usr/local/lib");
  folders.insert(folders.end(),
                 {"/usr/lib/" + triple, "/lib/" + triple, "/usr/" + triple + "/lib"});
  if (options.target->isHost())
    folders.insert(folders.end(), {"/usr/lib64", "/usr/lib"});
  return folders;
}

/// The first folder that has any of the names decides.
std::optional<std::string> findInFolders(const std::vector<std::string>& names,
                                         const Options& options) {
  for (const std::string& folder : foldersOfLibraries(options)) {
    for (const std::string& name : names) {
      if (const fs::path path = fs::path(folder) / name; isPresent(path))
        return path.string();
    }
  }
  return std::nullopt;
}

std::string findLibrary(const std::string& library, const Options& options) {
  const std::string shared = "lib" + library + ".so";
  const std::string archive = "lib" + library + ".a";
  const std::string where = "in a folder that -L names or in one of the system's";
  if (options.isDynamic) {
    if (const auto path = findInFolders({shared, archive}, options))
      return checkedPath(*path, options, /*mayBeScript=*/path->ends_with(shared));
    fail(Status::CannotRead,
         "cannot find " + quote(shared) + " or " + quote(archive) + " " + where);
  }
  if (const auto path = findInFolders({archive}, options))
    return checkedPath(*path, options);
  fail(Status::CannotRead,
       "cannot find " + quote(archive) + " " + where + "; for a shared library, add --dynamic");
}

std::string findSystemLibrary(const std::string& name, const Options& options) {
  if (const auto path = findInFolders({name}, options))
    return checkedPath(*path, options);
  fail(Status::CannotRead, "cannot find " + quote(name) + " for " +
                               std::string(options.target->name) + ", which --dynamic needs");
}

/// The C functions that the program calls, by the places that name them.
std::map<Span, std::string> calledFunctions(const ir::Module& module) {
  std::map<Span, std::string> functions;
  for (ir::FunctionId function : module.liveFunctions())
    for (ir::BlockId block : module[function].blocks)
      for (ir::ValueId value : module[block].instructions)
        if (const ir::Instruction& use = module[value];
            isForeignCall(use) || isAddressOfFunction(use))
          functions.emplace(module[use.site].span, cNameOf(module, use));
  return functions;
}

} // namespace

ForeignCode findForeignCode(const Options& options) {
  ForeignCode code;
  if (options.emit != Emit::Executable)
    return code;
  for (const std::string& path : options.objects)
    code.objects.push_back(checkedPath(path, options));
  // Every program has the libraries that are beside the runtime.
  const fs::path runtimeFolder = libraryFolder(*options.target);
  for (const std::string& library : options.linkedLibraries) {
    if (!isPresent(runtimeFolder / ("lib" + library + ".a")))
      code.libraries.push_back(findLibrary(library, options));
  }
  if (options.isDynamic) {
    code.loader = options.target->loader;
    for (const std::string name : {"libm.so.6", "libc.so.6"})
      code.systemLibraries.push_back(findSystemLibrary(name, options));
    code.systemLibraries.push_back(findSystemLibrary(fs::path(code.loader).filename(), options));
    code.folders = foldersOfLibraries(options);
  }
  return code;
}

std::vector<std::string> findForeignFiles(const Options& options) {
  const ForeignCode code = findForeignCode(options);
  std::vector<std::string> files = code.objects;
  llvm::append_range(files, code.libraries);
  llvm::append_range(files, code.systemLibraries);
  return files;
}

void explainLinkErrors(std::string_view errors, const Options& options, const ir::Module& module) {
  Diagnostics diagnostics;
  for (const auto& [span, name] : calledFunctions(module)) {
    if (errors.find("undefined symbol: " + name + '\n') != std::string_view::npos)
      diagnostics.error(span, "the C function " + quote(name) +
                                  " is not defined; give its .o or .a file, or -l and its library");
  }
  if (diagnostics.hasErrors())
    throw Failure{.status = Status::BadSource, .diagnostics = std::move(diagnostics)};
  if (!findForeignFiles(options).empty())
    fail(Status::BadSource, "cannot link the C code\n" + std::string(errors));
}

} // namespace ingot::driver
