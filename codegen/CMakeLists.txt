ingot_library(ingot_analysis analysis ingot_ir)
ingot_library(ingot_passes passes ingot_analysis)

ingot_library(ingot_llvm llvm ingot_passes)
target_link_libraries(ingot_llvm PRIVATE LLVM)
