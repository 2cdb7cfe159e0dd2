// lld runs inside this process, and reads and writes the program in memory. The only text of the
// user's in its command line is absolute paths.
#include "driver/link.h"

#include "driver/failure.h"
#include "driver/output.h"

#include <lld/Common/Driver.h>
#include <llvm/Support/MemoryBuffer.h>

#include <array>
#include <future>
#include <unistd.h>
#include <vector>

LLD_HAS_DRIVER(elf)

namespace ingot::driver {
namespace {

void runLinker(const std::string& object, const std::string& script,
               const std::filesystem::path& libraries, const std::string& output,
               const ForeignCode& foreign) {
  std::vector<std::string> words = {"ld.lld", "-o", output, "--static", "--threads=1"};
  // Nothing refers to the table of call sites but the symbols for its bounds, which must keep it.
  words.insert(words.end(), {"--gc-sections", "-znostart-stop-gc", "-znoexecstack"});
  // A frontend that is linked for `eval` throws exceptions.
  words.emplace_back("--eh-frame-hdr");

  for (const char* name : {"crt1.o", "crti.o", "crtbeginT.o"})
    words.push_back(libraries / name);
  words.insert(words.end(), {object, script});
  words.insert(words.end(), foreign.files().begin(), foreign.files().end());
  for (const char* name :
       {"libingot.a", "libgmp.a", "libunistring.a", "libstdc++.a", "libm.a", "libc.a", "libgcc.a",
        "libgcc_eh.a", "libingot-eval.a", "crtend.o", "crtn.o"})
    words.push_back(libraries / name);

  std::vector<const char*> arguments(words.size());
  for (size_t i = 0; i < words.size(); ++i)
    arguments[i] = words[i].c_str();

  std::string errors;
  llvm::raw_string_ostream stream(errors);
  lld::DriverDef elf{lld::Gnu, lld::elf::link};
  if (lld::lldMain(arguments, stream, stream, elf).retCode != 0) {
    foreign.explain(llvm::StringRef(errors).rtrim());
    failInternally("linking failed\n" + llvm::StringRef(errors).rtrim().str());
  }
}

} // namespace

std::string linkExecutable(std::string_view object, const std::filesystem::path& libraries,
                           std::string_view language, const ForeignCode& foreign) {
  // Only the evaluator refers to this symbol, so only a program that links it gets the frontend.
  MemoryFile script("PROVIDE(ingot_program_language = ingot_language_" + std::string(language) +
                    ");");

  // Given a regular file to write, even one in memory, lld would make a temporary file beside it.
  std::array<int, 2> ends;
  if (pipe(ends.data()) != 0)
    failWithErrno(Status::Internal, "cannot make a pipe for the linker");
  auto [readEnd, writeEnd] = ends;
  auto received = std::async(std::launch::async, [readEnd] {
    return llvm::MemoryBuffer::getOpenFile(readEnd, "executable", /*FileSize=*/-1);
  });

  runLinker(MemoryFile(object).path(), script.path(), libraries, pathOfDescriptor(writeEnd),
            foreign);
  close(writeEnd);

  auto executable = received.get();
  close(readEnd);
  if (!executable)
    failInternally("cannot read the linker's output: " + executable.getError().message());
  return (*executable)->getBuffer().str();
}

} // namespace ingot::driver
