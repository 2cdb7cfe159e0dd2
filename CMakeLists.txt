cmake_minimum_required(VERSION 3.25)

# The runtime is also compiled to bitcode that ingot's LLVM must read, so the versions must match.
set(INGOT_LLVM_VERSION 22)
if(NOT DEFINED CMAKE_CXX_COMPILER)
  set(CMAKE_CXX_COMPILER clang++-${INGOT_LLVM_VERSION})
endif()
set(CMAKE_ASM_COMPILER ${CMAKE_CXX_COMPILER})
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release or RelWithDebInfo")
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2" CACHE STRING "Assertions stay on in the compiler")

project(ingot VERSION 0.1.0 LANGUAGES CXX ASM)

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang"
   OR NOT CMAKE_CXX_COMPILER_VERSION MATCHES "^${INGOT_LLVM_VERSION}\\.")
  message(FATAL_ERROR "ingot is built with Clang ${INGOT_LLVM_VERSION}; ./dev build installs it")
endif()

# Most of a file's compile time goes on templates that its neighbours instantiate too.
option(CMAKE_UNITY_BUILD "Compile the files of a folder in batches" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 16)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Werror -Wno-missing-designated-field-initializers)
# The runtime and some frontends go into users' executables, which keep only what they use.
add_compile_options(-ffunction-sections -fdata-sections)
include_directories(${PROJECT_SOURCE_DIR})

# LLVM's own CMake package needs every library that any of its tools uses; these paths are enough.
find_program(LLVM_CONFIG NAMES llvm-config-${INGOT_LLVM_VERSION} llvm-config REQUIRED)
foreach(folder bindir includedir libdir)
  execute_process(COMMAND ${LLVM_CONFIG} --${folder} OUTPUT_VARIABLE llvm_${folder}
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
endforeach()
# The system's folders come first, since a library there needs no run path.
find_library(LLVM_SHARED_LIBRARY LLVM-${INGOT_LLVM_VERSION} PATHS ${llvm_libdir} REQUIRED)
add_library(LLVM INTERFACE)
target_include_directories(LLVM SYSTEM INTERFACE ${llvm_includedir})
target_link_libraries(LLVM INTERFACE ${LLVM_SHARED_LIBRARY})
add_link_options(--ld-path=${llvm_bindir}/ld.lld)

# ingot_standard_headers(NAME [OPTION...]): parses once the headers that nearly every file needs, for
# the targets that are compiled with these options.
function(ingot_standard_headers name)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")
  add_library(${name} OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
  target_compile_options(${name} PRIVATE ${ARGN})
  target_precompile_headers(${name} PRIVATE <algorithm> <deque> <functional> <map> <memory>
    <optional> <ranges> <set> <span> <string> <unordered_map> <unordered_set> <variant> <vector>)
  set_target_properties(${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endfunction()
ingot_standard_headers(ingot_headers)

# ingot_library(NAME FOLDER [WITH_SUBFOLDERS] [USES...]): the sources of one folder, and the
# libraries they may use.
function(ingot_library name folder)
  cmake_parse_arguments(library WITH_SUBFOLDERS "" "" ${ARGN})
  if(library_WITH_SUBFOLDERS)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  else()
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  endif()
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${library_UNPARSED_ARGUMENTS})
  target_precompile_headers(${name} REUSE_FROM ingot_headers)
endfunction()

add_subdirectory(frontend)
add_subdirectory(codegen)
add_subdirectory(runtime)
add_subdirectory(driver)
add_subdirectory(test/fuzz)
