// The only text of the user's in a header is names, which hold nothing but letters, digits and
// underscores.
#include "driver/c_library.h"

#include "codegen/analysis/queries.h"
#include "driver/failure.h"
#include "driver/link.h"
#include "frontend/ir/foreign.h"
#include "frontend/ir/primitive.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Object/ArchiveWriter.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Regex.h>

#include <fstream>
#include <map>

namespace ingot::driver {
namespace {

constexpr std::string_view kFirstLineOfHeader = "/* Written by ingot. Changes will be lost. */";

constexpr const char* kHeaderFormat = R"({0}
#ifndef INGOT_LIBRARY_{1}_H
#define INGOT_LIBRARY_{1}_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {{
#endif

/* Runs the program's top level, once. Gives 0, or -1 if that has ended in an error. */
int {1}_init(void);

/* The handler gets each error that the program does not catch, and the function that was called
   then returns zero. With no handler, such an error is printed and ends the process. */
void {1}_set_error_handler(void (*)(const char *));

/* A result of type char * comes from malloc, and the caller frees it. */
{2}
#ifdef __cplusplus
}
#endif

#endif
)";

/// The keywords of C and C++, and the macros that a header may meet. Each has a space on both
/// sides.
constexpr std::string_view kWordsOfC =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char class co_await"
    " co_return co_yield compl concept const const_cast consteval constexpr constinit continue"
    " decltype default delete do double dynamic_cast else enum explicit export extern false float"
    " for friend goto if inline int linux long main mutable namespace new noexcept not not_eq NULL"
    " nullptr offsetof operator or or_eq private protected public register reinterpret_cast "
    "requires"
    " restrict return short signed sizeof static static_assert static_cast struct switch template"
    " this thread_local throw true try typedef typeid typename typeof typeof_unqual union unix"
    " unsigned using virtual void volatile while xor xor_eq ";

bool isReservedInC(const std::string& name) {
  const bool isOfCompiler = name.starts_with('_');
  const bool isTypeOfHeader = llvm::Regex("^(u?int.*|size|ptrdiff|w?char[0-9]*)_t$").match(name);
  return isOfCompiler || isTypeOfHeader || llvm::isDigit(name[0]) ||
         kWordsOfC.find(' ' + name + ' ') != std::string_view::npos;
}

bool isTakenByIngot(const std::string& name, const Options& options) {
  const std::string prefix = options.emit == Emit::Library ? libraryPrefixOf(options) : "ingot";
  return name.starts_with("ingot_") || name == prefix + "_init" ||
         name == prefix + "_set_error_handler";
}

std::string libraryNameOf(const Options& options) {
  llvm::StringRef name = options.output;
  name = name.substr(name.rfind('/') + 1);
  name.consume_back(".a");
  name.consume_front("lib");
  return name.str();
}

bool isSomeoneElsesFile(const std::string& path) {
  if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored))
    return false;
  std::ifstream file(path);
  std::string line;
  return std::getline(file, line) && !line.starts_with(kFirstLineOfHeader);
}

} // namespace

Exports findExports(const ir::Module& module, const Options& options, Diagnostics& diagnostics) {
  Exports exports;
  std::map<std::string, Span> places;
  analysis::forEachInstruction(module, [&](ir::ValueId, const ir::Instruction& instruction) {
    if (!instruction.is(ir::Primitive::DefineInC))
      return;
    const std::string name = cNameOf(module, instruction);
    const Span span = module[instruction.site].span;
    if (const auto [earlier, isNew] = places.emplace(name, span); !isNew)
      diagnostics.error(span, quote(name) + " is exported twice")
          .note(earlier->second, "first exported here");
    else if (isReservedInC(name) || isTakenByIngot(name, options))
      diagnostics.error(span, quote(name) + " cannot be the name of an export to C");
    else if (isDefinedByLibraries(name, libraryFolder(*options.target)))
      diagnostics.error(span, quote(name) + " cannot be the name of an export to C: it would " +
                                  "replace that of the C library or the runtime");
    exports.push_back({name, module.asConstant(instruction.operands[1])->bytes});
  });
  return exports;
}

void checkLibraryOutput(const Options& options) {
  const std::string name = libraryNameOf(options);
  if (!options.output.ends_with(".a") || name.empty() || !llvm::isAlpha(name[0]))
    fail(Status::Usage, "--emit lib needs an output libNAME.a whose NAME starts with a letter of "
                        "ASCII, not " +
                            quote(options.output));
  const std::string header = headerPathOf(options);
  if (isSomeoneElsesFile(header) || options.depfile == header)
    fail(Status::Usage, "the library's header would overwrite " + quote(header));
}

std::string headerPathOf(const Options& options) {
  return std::filesystem::path(options.output).replace_filename(libraryNameOf(options) + ".h");
}

std::string libraryPrefixOf(const Options& options) {
  std::string prefix = libraryNameOf(options);
  std::ranges::replace_if(prefix, [](char byte) { return !llvm::isAlnum(byte); }, '_');
  return prefix;
}

std::string makeHeader(const Options& options, const Exports& exports) {
  std::string declarations;
  for (const Export& function : exports)
    declarations += function.declaration + ";\n";
  return llvm::formatv(kHeaderFormat, kFirstLineOfHeader, libraryPrefixOf(options), declarations);
}

std::string makeArchive(const std::string& object) {
  const llvm::NewArchiveMember member(llvm::MemoryBufferRef(object, "program.o"));
  auto archive = llvm::writeArchiveToBuffer(member, llvm::SymtabWritingMode::NormalSymtab,
                                            llvm::object::Archive::K_GNU, /*Deterministic=*/true,
                                            /*Thin=*/false);
  if (!archive)
    throw Fault{"cannot make the archive: " + llvm::toString(archive.takeError())};
  return (*archive)->getBuffer().str();
}

} // namespace ingot::driver
