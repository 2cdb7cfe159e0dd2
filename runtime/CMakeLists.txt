# Fills lib/ingot/ARCH, for each architecture, with everything that goes into a user's executable:
#
#   libingot.a        the runtime
#   libingot-eval.a   the evaluator, and the frontends that `eval` needs
#   inline.bc         the folders named `inline` again, as bitcode for the compiler to inline
#   the start files and static libraries of the system
#
# The compiler finds that folder from its own path, so the tree can be moved.

file(GLOB_RECURSE runtime_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp *.S)
list(FILTER runtime_sources EXCLUDE REGEX "^eval/")
set(inline_sources ${runtime_sources})
list(FILTER inline_sources INCLUDE REGEX "/inline/")
file(GLOB reader_sources CONFIGURE_DEPENDS ../frontend/reader/*.cpp ../frontend/support/*.cpp)
file(GLOB eval_sources CONFIGURE_DEPENDS eval/*.cpp eval/*.S)
file(GLOB handler_sources CONFIGURE_DEPENDS eval/handlers/*.cpp)

# A batch is one folder, so a new file elsewhere does not change what is inlined there. The small
# files of all the `inline` folders share one.
foreach(source IN LISTS runtime_sources)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME batch)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${batch})
endforeach()
# A program starts with one of these two, and must not get the other along with the rest.
set_source_files_properties(control/main.cpp ffi/library.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON)
# It brings in the C library's resolver, which is large.
set_source_files_properties(net/lookup.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

set(runtime_options
  -O2 -fno-pic -ftls-model=local-exec -fno-exceptions -fno-rtti
  # Backtraces and continuations follow frame pointers, and no frame may step over the stack's guard.
  -fno-omit-frame-pointer -mno-omit-leaf-frame-pointer -fstack-clash-protection
  # Arithmetic gives the same bits on every target.
  -ffp-contract=off -fno-math-errno)

set(system_files
  crt1.o crti.o crtbeginT.o crtend.o crtn.o
  libc.a libc_nonshared.a libm.a libstdc++.a libgcc.a libgcc_eh.a libgmp.a libunistring.a
  libpcre2-32.a)

# Sets `result` to the path of one of the system's files, or to nothing if it is not installed.
function(find_system_file result arch name)
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} --target=${arch}-linux-gnu -print-file-name=${name}
                  OUTPUT_VARIABLE path OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(NOT IS_ABSOLUTE "${path}")
    set(${result} "" PARENT_SCOPE)
    return()
  endif()

  # On x86-64, libm.a is a linker script that names the real archive first, by its absolute path.
  file(READ ${path} start LIMIT 512)
  if(start MATCHES "^/\\* GNU ld script.*GROUP \\( ([^ ]+)")
    set(path ${CMAKE_MATCH_1})
  endif()
  set(${result} ${path} PARENT_SCOPE)
endfunction()

function(add_evaluator arch folder)
  # The handlers are optimised together with the inline builtins. Most call nothing, and so need no
  # frame.
  add_library(ingot_handlers_${arch} OBJECT ${handler_sources})
  target_compile_options(ingot_handlers_${arch} PRIVATE --target=${arch}-linux-gnu ${runtime_options}
    -momit-leaf-frame-pointer -fno-strict-aliasing -g0 -emit-llvm "SHELL:-Xclang -disable-llvm-passes")
  set(handlers ${CMAKE_CURRENT_BINARY_DIR}/handlers_${arch})
  add_custom_command(OUTPUT ${handlers}.o
    COMMAND ${llvm_bindir}/llvm-link $<TARGET_OBJECTS:ingot_handlers_${arch}> -o ${handlers}.bc
    COMMAND ${llvm_bindir}/llvm-link --only-needed --internalize ${handlers}.bc ${folder}/inline.bc
            -o ${handlers}.linked.bc
    COMMAND ${CMAKE_CXX_COMPILER} --target=${arch}-linux-gnu -O2 -fno-pic -ffp-contract=off
            -c ${handlers}.linked.bc -o ${handlers}.o
    DEPENDS ingot_handlers_${arch} $<TARGET_OBJECTS:ingot_handlers_${arch}> ingot_${arch}_bitcode
            ${folder}/inline.bc
    COMMAND_EXPAND_LISTS VERBATIM)

  add_library(ingot_eval_${arch} STATIC ${eval_sources} ${handlers}.o)
  target_compile_options(ingot_eval_${arch} PRIVATE --target=${arch}-linux-gnu
    "$<$<COMPILE_LANGUAGE:CXX>:${runtime_options};-fno-strict-aliasing>")
  set_target_properties(ingot_eval_${arch} PROPERTIES
    OUTPUT_NAME ingot-eval ARCHIVE_OUTPUT_DIRECTORY ${folder})

  # This machine's executables share the compiler's own objects.
  if(arch STREQUAL CMAKE_SYSTEM_PROCESSOR)
    foreach(library IN LISTS INGOT_RUN_TIME_FRONTENDS)
      target_sources(ingot_eval_${arch} PRIVATE $<TARGET_OBJECTS:${library}>)
    endforeach()
    return()
  endif()

  set(options --target=${arch}-linux-gnu -O1 -fno-pic)
  ingot_standard_headers(ingot_headers_${arch} ${options})
  foreach(library IN LISTS INGOT_RUN_TIME_FRONTENDS)
    set(copy ${library}_${arch})
    get_target_property(sources ${library} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    add_library(${copy} OBJECT ${sources})
    target_compile_options(${copy} PRIVATE ${options})
    target_precompile_headers(${copy} REUSE_FROM ingot_headers_${arch})
    target_include_directories(${copy} PRIVATE ${PROJECT_BINARY_DIR})
    set_target_properties(${copy} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    target_sources(ingot_eval_${arch} PRIVATE $<TARGET_OBJECTS:${copy}>)
  endforeach()
  add_dependencies(ingot_builtin_files_${arch} ingot_builtin_files)
  set_target_properties(ingot_handlers_${arch} ingot_eval_${arch} PROPERTIES
    EXPORT_COMPILE_COMMANDS OFF)
endfunction()

function(add_runtime arch)
  set(folder ${PROJECT_BINARY_DIR}/lib/ingot/${arch})

  foreach(name IN LISTS system_files)
    find_system_file(path ${arch} ${name})
    if(path)
      configure_file(${path} ${folder}/${name} COPYONLY)
    elseif(arch STREQUAL CMAKE_SYSTEM_PROCESSOR)
      message(FATAL_ERROR "${name} is not installed; ./dev build installs it")
    else()
      message(STATUS "Leaving out the ${arch} target: its ${name} is not installed")
      file(REMOVE_RECURSE ${folder})
      return()
    endif()
  endforeach()

  add_library(ingot_reader_${arch} OBJECT ${reader_sources})
  add_library(ingot_runtime_${arch} STATIC ${runtime_sources} $<TARGET_OBJECTS:ingot_reader_${arch}>)
  foreach(target ingot_reader_${arch} ingot_runtime_${arch})
    target_compile_options(${target} PRIVATE --target=${arch}-linux-gnu
      "$<$<COMPILE_LANGUAGE:CXX>:${runtime_options};-fno-strict-aliasing>")
  endforeach()
  set_target_properties(ingot_runtime_${arch} PROPERTIES
    OUTPUT_NAME ingot ARCHIVE_OUTPUT_DIRECTORY ${folder} UNITY_BUILD_MODE GROUP)

  add_library(ingot_inline_${arch} OBJECT ${inline_sources})
  target_compile_options(ingot_inline_${arch} PRIVATE
    --target=${arch}-linux-gnu ${runtime_options} -fstrict-aliasing -g0 -emit-llvm)
  add_custom_command(OUTPUT ${folder}/inline.bc
    COMMAND ${llvm_bindir}/llvm-link $<TARGET_OBJECTS:ingot_inline_${arch}> -o ${folder}/inline.bc
    DEPENDS ingot_inline_${arch} $<TARGET_OBJECTS:ingot_inline_${arch}>
    COMMAND_EXPAND_LISTS VERBATIM)

  add_custom_target(ingot_${arch}_bitcode DEPENDS ${folder}/inline.bc)

  add_evaluator(${arch} ${folder})
  add_custom_target(ingot_${arch} ALL DEPENDS ingot_runtime_${arch} ingot_eval_${arch})

  # Linters and editors are told of each source file once.
  set_target_properties(ingot_reader_${arch} ingot_inline_${arch} PROPERTIES
    EXPORT_COMPILE_COMMANDS OFF)
  if(NOT arch STREQUAL CMAKE_SYSTEM_PROCESSOR)
    set_target_properties(ingot_runtime_${arch} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  endif()
endfunction()

add_runtime(x86_64)
add_runtime(aarch64)
