set(Boost_USE_STATIC_LIBS ON)
find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS program_options)
find_library(LLD_ELF lldELF HINTS ${llvm_libdir} REQUIRED)
find_library(LLD_COMMON lldCommon HINTS ${llvm_libdir} REQUIRED)

set(builtin_folder ${PROJECT_SOURCE_DIR}/runtime/lib)
file(GLOB_RECURSE builtin_files CONFIGURE_DEPENDS RELATIVE ${builtin_folder} ${builtin_folder}/*)
list(TRANSFORM builtin_files PREPEND ${builtin_folder}/ OUTPUT_VARIABLE builtin_paths)
set(builtin_table ${CMAKE_CURRENT_BINARY_DIR}/builtin_files.inc)
add_custom_command(OUTPUT ${builtin_table}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${builtin_folder} "-DFILES=${builtin_files}"
          -DOUTPUT=${builtin_table} -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS embed.cmake ${builtin_paths}
  COMMENT "Embedding runtime/lib" VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(ingot ${sources} ${builtin_table})
target_include_directories(ingot PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(ingot PRIVATE
  INGOT_VERSION="${PROJECT_VERSION}" INGOT_HOST="${CMAKE_SYSTEM_PROCESSOR}")
target_link_libraries(ingot PRIVATE
  ingot_languages ingot_llvm Boost::program_options ${LLD_ELF} ${LLD_COMMON} LLVM z zstd)
set_target_properties(ingot PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_dependencies(ingot ingot_${CMAKE_SYSTEM_PROCESSOR})
