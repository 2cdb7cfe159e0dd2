// lld runs inside this process, and reads and writes the program in memory. The only text of the
// user's in its command line is absolute paths, and the names of files after `-l:`.
#include "driver/link.h"

#include "driver/failure.h"
#include "driver/output.h"

#include <lld/Common/Driver.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Object/Archive.h>
#include <llvm/Support/MemoryBuffer.h>

#include <algorithm>
#include <array>
#include <deque>
#include <future>
#include <unistd.h>
#include <vector>

LLD_HAS_DRIVER(elf)

namespace ingot::driver {
namespace {

using Words = std::vector<std::string>;

/// A C compiler adds the rest by itself. The evaluator is last, since it has copies of libstdc++'s
/// templates, and a use of one must not bring it in.
constexpr std::array kOwnArchives = {"libingot.a",  "libgmp.a", "libunistring.a", "libpcre2-32.a",
                                     "libstdc++.a", "libm.a",   "libingot-eval.a"};

void addPaths(Words& words, const std::filesystem::path& folder,
              llvm::ArrayRef<const char*> names) {
  for (const char* name : names)
    words.push_back(folder / name);
}

/// The static libm works only with the static C library.
void addOwnArchives(Words& words, const std::filesystem::path& folder, bool isDynamic) {
  for (const std::string_view name : kOwnArchives) {
    if (!isDynamic || name != "libm.a")
      words.push_back(folder / name);
  }
}

/// Keeps a shared library from using our copy of GMP or libstdc++ in place of its own.
std::string flagToHideOwnArchives() {
  return "--exclude-libs=" + llvm::join(llvm::ArrayRef<const char*>(kOwnArchives), ":");
}

/// Gives the linker's errors if it fails.
std::optional<std::string> callLinker(const Words& words) {
  std::vector<const char*> arguments = {"ld.lld", "--threads=1"};
  for (const std::string& word : words)
    arguments.push_back(word.c_str());

  std::string errors;
  llvm::raw_string_ostream stream(errors);
  lld::DriverDef elf{lld::Gnu, lld::elf::link};
  if (lld::lldMain(arguments, stream, stream, elf).retCode == 0)
    return std::nullopt;
  return llvm::StringRef(errors).rtrim().str();
}

/// The objects go between the two lists of words.
std::string link(Words words, std::span<const std::string> objects, const Words& after,
                 const ErrorHandler& onErrors) {
  std::deque<MemoryFile> files;
  for (const std::string& object : objects)
    words.push_back(files.emplace_back(object).path());
  words.insert(words.end(), after.begin(), after.end());

  // Given a regular file to write, even one in memory, lld would make a temporary file beside it.
  std::array<int, 2> ends;
  if (pipe(ends.data()) != 0)
    failWithErrno(Status::Internal, "cannot make a pipe for the linker");
  auto [readEnd, writeEnd] = ends;
  auto received = std::async(std::launch::async, [readEnd] {
    return llvm::MemoryBuffer::getOpenFile(readEnd, "output", /*FileSize=*/-1);
  });

  words.insert(words.end(), {"-o", pathOfDescriptor(writeEnd)});
  const std::optional<std::string> errors = callLinker(words);
  close(writeEnd);
  auto output = received.get();
  close(readEnd);

  if (errors) {
    if (onErrors)
      onErrors(*errors);
    throw Fault{"linking failed\n" + *errors};
  }
  if (!output)
    throw Fault{"cannot read the linker's output: " + output.getError().message()};
  return (*output)->getBuffer().str();
}

std::string escapeForShell(std::string_view word) {
  std::string escaped;
  for (char byte : word) {
    if (llvm::isASCII(byte) && !llvm::isAlnum(byte) && !llvm::StringRef("+,-./:=_").contains(byte))
      escaped += '\\';
    escaped += byte;
  }
  return escaped;
}

bool archiveDefines(const std::string& path, llvm::StringRef name) {
  auto file = llvm::MemoryBuffer::getFile(path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (!file)
    throw Fault{"cannot read " + quote(path) + ": " + file.getError().message()};
  auto archive = llvm::object::Archive::create(**file);
  if (!archive)
    throw Fault{"cannot read " + quote(path) + ": " + llvm::toString(archive.takeError())};
  auto member = (*archive)->findSym(name);
  if (!member)
    throw Fault{"cannot read " + quote(path) + ": " + llvm::toString(member.takeError())};
  return member->has_value();
}

} // namespace

std::string linkExecutable(std::span<const std::string> objects, const ForeignCode& foreign,
                           const std::filesystem::path& libraries, const ErrorHandler& onErrors) {
  const bool isDynamic = !foreign.loader.empty();
  // Nothing refers to the table of call sites but the symbols for its bounds, which must keep it.
  Words before = {"--gc-sections", "-znostart-stop-gc", "-znoexecstack"};
  // A frontend that is linked for `eval` throws exceptions.
  before.emplace_back("--eh-frame-hdr");
  if (isDynamic)
    before.insert(before.end(),
                  {"--dynamic-linker", foreign.loader, "-znow", flagToHideOwnArchives()});
  else
    before.emplace_back("--static");
  // See runtime/os/demangling.cpp.
  if (!isDynamic && foreign.objects.empty() && foreign.libraries.empty() &&
      foreign.systemLibraries.empty())
    before.emplace_back("--wrap=__cxa_demangle");
  for (const std::string& folder : foreign.folders)
    before.insert(before.end(), {"-L", std::filesystem::absolute(folder)});
  addPaths(before, libraries, {"crt1.o", "crti.o", "crtbeginT.o"});

  Words after;
  for (const std::string& file : foreign.objects)
    after.push_back(std::filesystem::absolute(file));
  // A shared library with no name of its own is recorded as it is given here.
  for (const std::filesystem::path file : foreign.libraries)
    after.push_back(isDynamic ? "-l:" + file.filename().string() : absolute(file).string());
  addOwnArchives(after, libraries, isDynamic);
  for (const std::string& file : foreign.systemLibraries)
    after.push_back(std::filesystem::absolute(file));
  addPaths(
      after, libraries,
      {isDynamic ? "libc_nonshared.a" : "libc.a", "libgcc.a", "libgcc_eh.a", "crtend.o", "crtn.o"});
  return link(before, objects, after, onErrors);
}

bool isDefinedByLibraries(std::string_view symbol, const std::filesystem::path& libraries) {
  Words archives;
  addPaths(archives, libraries, kOwnArchives);
  addPaths(archives, libraries, {"libc.a", "libgcc.a", "libgcc_eh.a"});
  return std::ranges::any_of(archives,
                             [&](const std::string& path) { return archiveDefines(path, symbol); });
}

std::string combineObjects(std::span<const std::string> objects) {
  return objects.size() == 1 ? objects.front() : link({"--relocatable"}, objects, {}, {});
}

std::string flagsForCCompiler(const std::filesystem::path& libraries, bool isDynamic) {
  Words words = {isDynamic ? "-no-pie" : "-static", "-Wl,--gc-sections,-z,noexecstack",
                 "-Wl,--start-group"};
  addOwnArchives(words, libraries, isDynamic);
  words.emplace_back("-Wl,--end-group");
  if (isDynamic)
    words.insert(words.end(), {"-lm", "-Wl," + flagToHideOwnArchives()});
  return llvm::join(llvm::map_range(words, escapeForShell), " ");
}

} // namespace ingot::driver
