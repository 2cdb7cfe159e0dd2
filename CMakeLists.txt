cmake_minimum_required(VERSION 3.25)

# The runtime is also compiled to bitcode that ingot's LLVM must read, so the versions must match.
set(INGOT_LLVM_VERSION 22)
if(NOT DEFINED CMAKE_CXX_COMPILER)
  set(CMAKE_C_COMPILER clang-${INGOT_LLVM_VERSION})
  set(CMAKE_CXX_COMPILER clang++-${INGOT_LLVM_VERSION})
endif()
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release or RelWithDebInfo")
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2" CACHE STRING "Assertions stay on in the compiler")

project(ingot VERSION 0.1.0 LANGUAGES C CXX ASM)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Werror -Wno-missing-designated-field-initializers)
include_directories(${PROJECT_SOURCE_DIR})

# ingot_library(NAME FOLDER [USES...]): the sources of one folder, and the libraries they may use.
function(ingot_library name folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

add_subdirectory(frontend)
