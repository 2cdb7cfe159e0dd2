#include "codegen/llvm/parts/bindings.h"

#include "codegen/llvm/machine/call_sites.h"
#include "runtime/abi/program.h"

#include <llvm/Object/ELF.h>

namespace ingot::backend {
namespace {

using Elf = llvm::object::ELF64LE;

/// No C symbol has a dot.
constexpr llvm::StringLiteral kStandInPrefix = "part.";

/// The records of a section, to be changed in place.
template <typename Record>
llvm::MutableArrayRef<Record> recordsOf(std::string& object, const Elf::Shdr& section) {
  return {reinterpret_cast<Record*>(object.data() + section.sh_offset),
          section.sh_size / sizeof(Record)};
}

/// The true names are added to `strings`.
void bindSymbols(llvm::MutableArrayRef<Elf::Sym> symbols, std::string& strings,
                 llvm::ArrayRef<std::string> names) {
  for (Elf::Sym& symbol : symbols) {
    llvm::StringRef name = strings.c_str() + symbol.st_name;
    size_t number = 0;
    if (!name.consume_front(kStandInPrefix) || name.consumeInteger(/*Radix=*/10, number))
      continue;
    // LLVM names a copy of a function by a suffix.
    const std::string bound = names[number] + name.str();
    symbol.st_name = strings.size();
    strings += bound + '\0';
  }
}

void bindPositions(llvm::MutableArrayRef<abi::SourceFrame> frames,
                   llvm::ArrayRef<LineAndColumn> positions) {
  for (abi::SourceFrame& frame : frames) {
    const LineAndColumn position = positions[frame.line - 1];
    frame.line = position.line;
    frame.column = position.column;
  }
}

} // namespace

std::string Bindings::addSymbol(llvm::StringRef name) {
  symbols.emplace_back(name);
  return kStandInPrefix.str() + std::to_string(symbols.size() - 1);
}

uint32_t Bindings::addPosition(LineAndColumn position) {
  positions.push_back(position);
  return positions.size();
}

llvm::Expected<std::string> bind(std::string object, const Bindings& bindings) {
  auto file = llvm::object::ELFFile<Elf>::create(object);
  if (!file)
    return file.takeError();
  const Elf::Ehdr& header = file->getHeader();
  auto* firstSection = reinterpret_cast<Elf::Shdr*>(object.data() + header.e_shoff);

  // LLVM writes one table of strings, for the names of sections and of symbols.
  Elf::Shdr& table = firstSection[header.e_shstrndx];
  std::string strings = object.substr(table.sh_offset, table.sh_size);
  for (const Elf::Shdr& section : llvm::ArrayRef(firstSection, header.e_shnum)) {
    if (section.sh_type == llvm::ELF::SHT_SYMTAB)
      bindSymbols(recordsOf<Elf::Sym>(object, section), strings, bindings.symbols);
    else if (strings.c_str() + section.sh_name == kFrameSection && !bindings.positions.empty())
      bindPositions(recordsOf<abi::SourceFrame>(object, section), bindings.positions);
  }
  table.sh_offset = object.size();
  table.sh_size = strings.size();
  return object + strings;
}

} // namespace ingot::backend
