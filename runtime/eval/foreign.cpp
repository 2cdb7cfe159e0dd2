// Calls of C functions from evaluated code. Nothing can be linked by then, so they are looked up
// among those that the process has: in its shared libraries or, if it is static, its symbols.
#include "frontend/ir/foreign.h"
#include "runtime/abi/entry_points.h"
#include "runtime/abi/failure.h"
#include "runtime/abi/primitives.h"
#include "runtime/ffi/crossing.h"
#include "runtime/objects/strings.h"
#include "runtime/text/utf8.h"

#include <array>
#include <dlfcn.h>
#include <elf.h>
#include <fcntl.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <tuple>
#include <unistd.h>
#include <unordered_map>

namespace ingot::eval {
namespace {

using abi::Value;
using Sort = ir::CType::Sort;
using Functions = std::unordered_map<std::string_view, const Elf64_Sym*>;

constexpr const char* kNotLinked =
    "the evaluator can call only the C functions that are linked with it";

Functions readOwnFunctions() {
  const int file = open("/proc/self/exe", O_RDONLY | O_CLOEXEC);
  const void* mapping = mmap(nullptr, lseek(file, 0, SEEK_END), PROT_READ, MAP_PRIVATE, file, 0);
  close(file);
  if (mapping == MAP_FAILED)
    return {};

  const auto* image = static_cast<const char*>(mapping);
  const auto* header = static_cast<const Elf64_Ehdr*>(mapping);
  const std::span sections(reinterpret_cast<const Elf64_Shdr*>(image + header->e_shoff),
                           header->e_shnum);
  Functions functions;
  for (const Elf64_Shdr& table : sections) {
    if (table.sh_type != SHT_SYMTAB)
      continue;
    const char* names = image + sections[table.sh_link].sh_offset;
    const auto* symbols = reinterpret_cast<const Elf64_Sym*>(image + table.sh_offset);
    // Local symbols come first, so that a global one of the same name wins.
    for (const Elf64_Sym& symbol : std::span(symbols, table.sh_size / sizeof(Elf64_Sym))) {
      const int type = ELF64_ST_TYPE(symbol.st_info);
      if ((type == STT_FUNC || type == STT_GNU_IFUNC) && symbol.st_value != 0)
        functions[names + symbol.st_name] = &symbol;
    }
  }
  return functions;
}

/// 0 if there is none.
uintptr_t findFunction(const std::string& name) {
  if (const bool hasLoader = getauxval(AT_BASE) != 0; hasLoader)
    return reinterpret_cast<uintptr_t>(dlsym(RTLD_DEFAULT, name.c_str()));
  [[clang::no_destroy]] static const Functions kFunctions = readOwnFunctions();
  const auto found = kFunctions.find(name);
  if (found == kFunctions.end())
    return 0;
  const Elf64_Sym& symbol = *found->second;
  if (ELF64_ST_TYPE(symbol.st_info) == STT_FUNC)
    return symbol.st_value;
  // The symbol is a function that chooses the best version for this CPU.
  return reinterpret_cast<uintptr_t (*)(uint64_t)>(symbol.st_value)(getauxval(AT_HWCAP));
}

/// Both targets pass integers and floats in separate registers, and further integers in whole words
/// of the stack. So one prototype serves for every function.
struct Call {
  uintptr_t function = 0;
  ir::CType result;
  std::array<double, 8> floats = {};
  std::array<int64_t, 16> words = {};

  template <typename Result>
  Result make() const {
    // Code that is evaluated later may give C an entry point, or ask for `errno`.
    runtime::ingot_prepare_call_of_c(function, words.size() - ir::kFewestGeneralRegisters);
    const auto cross = reinterpret_cast<Result (*)(double, ...)>(
        reinterpret_cast<uintptr_t>(runtime::ingot_cross_to_c));
    const Result value = std::apply(cross, std::tuple_cat(floats, words));
    runtime::ingot_finish_call_of_c();
    return value;
  }
};

/// Gives the reason if the call cannot be made.
const char* prepare(Call& call, const Value* operands) {
  const auto signature = ir::CSignature::parse(runtime::viewString(*operands));
  call = {.function = findFunction(signature.name), .result = signature.result};
  if (call.function == 0)
    return kNotLinked;
  size_t floatCount = 0;
  size_t wordCount = 0;
  for (const ir::CType type : signature.parameters) {
    const Value argument = *++operands;
    if (type.sort == Sort::Floating ? floatCount == call.floats.size()
                                    : wordCount == call.words.size())
      return "the evaluator cannot pass so many arguments to a C function";
    if (type.sort == Sort::Floating) {
      const double number = abi::ingot_unbox_float(argument);
      const uint64_t single = std::bit_cast<uint32_t>(static_cast<float>(number));
      call.floats[floatCount++] = type.bits == 32 ? std::bit_cast<double>(single) : number;
    } else if (type.sort != Sort::Bytes) {
      call.words[wordCount++] = abi::ingot_integer_to_word(argument);
    } else if (argument == abi::kFalse) {
      ++wordCount;
    } else {
      call.words[wordCount++] = reinterpret_cast<int64_t>(abi::bytesOf(argument).data());
    }
  }
  return nullptr;
}

Call callOf(Value tuple) {
  const Value* operands = tuple.as<abi::Tuple>()->items();
  Call call;
  if (const char* problem = prepare(call, operands)) {
    const Value name =
        runtime::decodeText(ir::CSignature::parse(runtime::viewString(*operands)).name);
    runtime::fail(problem, name);
  }
  return call;
}

} // namespace

extern "C" {

Value ingot_call_c(Value operands) {
  const Call call = callOf(operands);
  const auto word = call.make<uint64_t>();
  if (call.result.sort == Sort::Void)
    return Value::fixnum(0);
  const unsigned unused = 64 - call.result.bits;
  if (call.result.sort == Sort::Signed)
    return abi::ingot_word_to_integer(static_cast<int64_t>(word << unused) >> unused, true);
  return abi::ingot_word_to_integer(static_cast<int64_t>(word << unused >> unused), false);
}

double ingot_call_c_for_float(Value operands) {
  const Call call = callOf(operands);
  return call.result.bits == 32 ? call.make<float>() : call.make<double>();
}

uint64_t ingot_address_in_c(Value name) {
  const uintptr_t function = findFunction(std::string(runtime::viewString(name)));
  if (function == 0)
    runtime::fail(kNotLinked, runtime::decodeText(runtime::viewString(name)));
  return function;
}

/// No C code can refer to a function that is defined so late.
uint64_t ingot_define_in_c(Value /*name*/, Value /*declaration*/) {
  return 0;
}

} // extern "C"

} // namespace ingot::eval
