# The program finds its worker and data in this folder, relative to itself.
set(CONFORM_HOME "${PROJECT_BINARY_DIR}/lib/clblast-conform")
set(CONFORM_PROGRAM_FOLDER "${PROJECT_BINARY_DIR}")
set(CONFORM_MAN_PAGE "${PROJECT_BINARY_DIR}/clblast-conform.1")
if(CONFORM_SYSTEM STREQUAL "windows")
  set(CONFORM_PROGRAM_FOLDER "${CONFORM_HOME}")
endif()

# True while linking the one program that has the property, which gets neither OpenBLAS nor OpenCL.
set(CONFORM_FOR_HOST_LIBRARY "$<BOOL:$<TARGET_PROPERTY:CONFORM_FOR_HOST_LIBRARY>>")

function(conform_compile_settings target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
    CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
  target_compile_definitions(${target} PRIVATE _GNU_SOURCE)
  # Tables name only the members that they need, hence the one exception.
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wformat=2 -Wvla -Wundef
    -Wno-missing-field-initializers
    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
    $<IF:$<BOOL:${CLBLAST_CONFORM_WERROR}>,-Werror,-Wno-error>)
  # MinGW's isnan and isfinite name a float version in a branch that a double does not take.
  target_compile_options(${target} PRIVATE $<$<BOOL:${MINGW}>:-Wno-float-conversion>)
  # Clang takes a variable that is there for its cleanup, such as a lock's, for unused.
  target_compile_options(${target} PRIVATE $<$<C_COMPILER_ID:Clang>:-Wno-unused-variable>
    "$<$<COMPILE_LANGUAGE:C>:-include${PROJECT_SOURCE_DIR}/support/portability.h>")
  # Verdicts rest on NaN and on denormals, whatever flags the enclosing project has.
  target_compile_options(${target} PRIVATE -fno-fast-math)
  target_link_options(${target} PRIVATE -fno-fast-math)
  # A shared object may be loaded by a program that has no sanitizer's runtime, such as java.
  get_target_property(type ${target} TYPE)
  if(CLBLAST_CONFORM_SANITIZE AND type MATCHES "EXECUTABLE|STATIC_LIBRARY")
    target_compile_options(${target} PRIVATE
      -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer -O1)
    target_link_options(${target} PRIVATE -fsanitize=address,undefined)
    # AddressSanitizer looks for __cxa_throw at start-up, before CLBlast brings it. The doctor's
    # probe calls nothing that throws, and must let a driver bring its own libstdc++.
    if(NOT target STREQUAL "conform_probe")
      target_link_options(${target} PRIVATE
        "LINKER:--push-state,--no-as-needed,-l:libstdc++.so.6,--pop-state")
    endif()
  endif()
endfunction()

# A folder is a library whose headers only those that name it in USES can include.
function(conform_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES")
  add_library(conform_${name} STATIC ${arg_SOURCES})
  target_include_directories(conform_${name} PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
  target_link_libraries(conform_${name} PUBLIC ${arg_USES})
  conform_compile_settings(conform_${name})
endfunction()

function(conform_executable name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "FOLDER" "SOURCES;USES")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_USES})
  conform_compile_settings(${name})
  if(arg_FOLDER)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${arg_FOLDER}>")
  endif()
endfunction()

# A shared object, NAME.so, that is installed beside the worker.
function(conform_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES")
  add_library(conform_${name} MODULE ${arg_SOURCES})
  target_link_libraries(conform_${name} PRIVATE ${arg_USES})
  conform_compile_settings(conform_${name})
  set_target_properties(conform_${name} PROPERTIES
    PREFIX "" OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY "$<1:${CONFORM_HOME}>")
endfunction()

# conform_generated(TARGET FILE GENERATOR [ARGUMENTS...])
# Adds FILE, which `GENERATOR FILE ARGUMENTS` writes, to a target of any folder.
function(conform_generated target file generator)
  set(path "${CMAKE_CURRENT_BINARY_DIR}/${file}")
  set(program ${generator})
  if(CLBLAST_CONFORM_NATIVE_BUILD)
    file(RELATIVE_PATH folder "${PROJECT_BINARY_DIR}" "${CMAKE_CURRENT_BINARY_DIR}")
    set(program "${CLBLAST_CONFORM_NATIVE_BUILD}/${folder}/${generator}")
  endif()
  add_custom_command(OUTPUT "${path}" COMMAND ${program} "${path}" ${ARGN}
    DEPENDS ${program} ${ARGN} VERBATIM)
  add_custom_target(${generator}_output DEPENDS "${path}")
  add_dependencies(${target} ${generator}_output)
  target_sources(${target} PRIVATE "${path}")
endfunction()

# conform_join_defects(OUTPUT FIRST OTHERS...)
# Writes the first list of defects, followed by the entries of those others that exist.
function(conform_join_defects output first)
  file(READ "${first}" joined)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${first}")
  foreach(file IN LISTS ARGN)
    if(EXISTS "${PROJECT_SOURCE_DIR}/${file}")
      set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
      file(READ "${file}" text)
      string(REPLACE "\ndefects:\n" "\n" text "${text}")
      string(APPEND joined "\n${text}")
    endif()
  endforeach()
  file(CONFIGURE OUTPUT "${output}" CONTENT "@joined@" @ONLY)
endfunction()

# Gives a library an empty NAME_PART, of a type in HEADER, unless the binding has added its PART.c.
function(conform_default_part library name folder part header)
  get_target_property(sources ${library} SOURCES)
  list(FILTER sources INCLUDE REGEX "/bindings/${folder}/([a-z_]+/)?${part}\\.c$")
  if(NOT sources)
    set(file "${PROJECT_BINARY_DIR}/suite/bindings/${folder}/${name}_${part}.c")
    configure_file("${PROJECT_SOURCE_DIR}/suite/bindings/default.c.in" "${file}" @ONLY)
    target_sources(${library} PRIVATE "${file}")
  endif()
endfunction()
