#include "codegen/llvm/emit/c_interface.h"

#include "codegen/analysis/queries.h"
#include "frontend/ir/foreign.h"
#include "frontend/ir/primitive.h"

#include <llvm/Support/FormatVariadic.h>

namespace ingot::backend {
namespace {

/// Defines a function that goes on in one of the runtime's, with its own address in r10 or x17.
void defineStub(llvm::Module& output, const std::string& name, llvm::StringRef target) {
  assert(ir::isCName(name));
  const char* code =
      output.getTargetTriple().isAArch64() ? "1: adr x17, 1b\nb" : "1: lea 1b(%rip), %r10\njmp";
  output.appendModuleInlineAsm(llvm::formatv(".pushsection .text\n"
                                             ".globl \"{0}\"\n"
                                             ".type \"{0}\", %function\n"
                                             ".balign 16\n"
                                             "\"{0}\":\n"
                                             "{1} {2}\n"
                                             ".size \"{0}\", . - \"{0}\"\n"
                                             ".popsection",
                                             name, code, target)
                                   .str());
}

} // namespace

bool canCallCDirectly(const ir::Module& module, const analysis::HiddenControl& control) {
  bool usesErrno = false;
  analysis::forEachInstruction(module, [&](ir::ValueId, const ir::Instruction& instruction) {
    usesErrno |=
        instruction.is(ir::Primitive::ErrnoOfC) || instruction.is(ir::Primitive::SetErrnoOfC);
  });
  return !usesErrno && !control.hasCallbacks() && !control.hasThreads();
}

void defineCInterface(llvm::Module& output, const Options& options) {
  for (const std::string& name : options.exports)
    defineStub(output, name, "ingot_enter_from_c");
  if (options.libraryPrefix.empty())
    return;
  defineStub(output, options.libraryPrefix + "_init", "ingot_start_library");
  defineStub(output, options.libraryPrefix + "_set_error_handler", "ingot_set_handler_of_host");
}

} // namespace ingot::backend
