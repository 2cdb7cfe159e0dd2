ingot_library(ingot_analysis analysis ingot_ir)
ingot_library(ingot_passes passes ingot_analysis)

ingot_library(ingot_llvm llvm ingot_passes)
target_link_libraries(ingot_llvm PRIVATE LLVM)
target_precompile_headers(ingot_llvm PRIVATE
  <llvm/IR/DIBuilder.h> <llvm/IR/IRBuilder.h> <llvm/IR/MDBuilder.h> <llvm/IR/Module.h>
  <llvm/Passes/PassBuilder.h> <llvm/Target/TargetMachine.h>)
# Without a timestamp in the precompiled header, ccache can keep the files that use it.
target_compile_options(ingot_llvm PRIVATE "SHELL:-Xclang -fno-pch-timestamp")
