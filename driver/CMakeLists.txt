set(Boost_USE_STATIC_LIBS ON)
find_package(Boost 1.74 CONFIG REQUIRED GLOBAL COMPONENTS program_options)
find_library(LLD_ELF lldELF HINTS ${llvm_libdir} REQUIRED)
find_library(LLD_COMMON lldCommon HINTS ${llvm_libdir} REQUIRED)

ingot_library(ingot_driver . ingot_languages ingot_ir_text ingot_llvm
              ${LLD_ELF} ${LLD_COMMON} LLVM z zstd)
target_compile_definitions(ingot_driver PUBLIC
  INGOT_VERSION="${PROJECT_VERSION}" INGOT_HOST="${CMAKE_SYSTEM_PROCESSOR}")

file(GLOB sources CONFIGURE_DEPENDS command_line/*.cpp)
add_executable(ingot ${sources})
target_link_libraries(ingot PRIVATE ingot_driver Boost::program_options)
set_target_properties(ingot PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# What `run --eval` and `repl` execute, and what runs the macros of a program that is compiled.
find_library(EDIT_LIBRARY edit REQUIRED)
set(host ${CMAKE_SYSTEM_PROCESSOR})
file(GLOB sources CONFIGURE_DEPENDS evaluator/*.cpp)
add_executable(evaluator ${sources})
target_compile_options(evaluator PRIVATE -fno-omit-frame-pointer)
target_link_options(evaluator PRIVATE -no-pie -Wl,--gc-sections -Wl,-z,now
  -Wl,--undefined=ingot_regex_compile -Wl,--undefined=ingot_find_addresses)
target_link_libraries(evaluator PRIVATE
  ingot_languages ingot_ir_text ingot_eval_${host} ingot_runtime_${host} gmp pcre2-32
  ${EDIT_LIBRARY})
set_target_properties(evaluator PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/ingot/${host})

add_dependencies(ingot ingot_${host} evaluator)
configure_file(gdb_printers.py ${PROJECT_BINARY_DIR}/lib/ingot/gdb_printers.py COPYONLY)

add_subdirectory(packaging)
