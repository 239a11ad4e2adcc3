# clblast_conform_add_tests([LIBRARY target-or-file] [TIER tier] [ROUTINES ...] [GROUPS ...]
#                           [BINDING binding] [DEVICE spec] [CLASSPATH jars...] [CASES file]
#                           [PREFIX text] [REPORTS folder] [ARGUMENTS ...])
#
# Adds a ctest entry named PREFIXgroup.subject for each group and subject that is selected. ctest
# asks the program for the list when it starts, so the entries always match the program as built.

# The functions keep these policies, however old the calling project's are.
cmake_policy(VERSION 3.20)

function(_clblast_conform_resolve_library variable)
  set(library "${${variable}}")
  if(TARGET "${library}")
    get_target_property(type "${library}" TYPE)
    if(NOT type MATCHES "^(SHARED|MODULE|UNKNOWN)_LIBRARY$")
      message(FATAL_ERROR "clblast_conform_add_tests: ${library} must be a shared library")
    endif()
    set(library "$<TARGET_FILE:${library}>")
  elseif(NOT library MATCHES "^(bundled|\\$<.*)?$")
    get_filename_component(library "${library}" ABSOLUTE)
  endif()
  set(${variable} "${library}" PARENT_SCOPE)
endfunction()

function(_clblast_conform_resolve_classpath variable)
  string(REPLACE ":" ";" entries "${${variable}}")
  list(TRANSFORM entries PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/" REGEX "^[^/$]")
  list(JOIN entries ":" classpath)
  set(${variable} "${classpath}" PARENT_SCOPE)
endfunction()

# Sets `variable` to --FLAG=VALUE for each pair of a flag and a keyword that was given.
function(_clblast_conform_options variable)
  set(options "")
  while(ARGN)
    list(POP_FRONT ARGN flag keyword)
    list(JOIN arg_${keyword} "," value)
    if(NOT value STREQUAL "")
      list(APPEND options "--${flag}=${value}")
    endif()
  endwhile()
  set(${variable} "${options}" PARENT_SCOPE)
endfunction()

function(clblast_conform_add_tests)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "LIBRARY;TIER;BINDING;DEVICE;PREFIX;REPORTS;CASES"
    "ROUTINES;GROUPS;CLASSPATH;ARGUMENTS")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "clblast_conform_add_tests: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  if(NOT arg_REPORTS)
    set(arg_REPORTS junit)
  endif()
  get_filename_component(reports "${arg_REPORTS}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
  _clblast_conform_resolve_library(arg_LIBRARY)
  _clblast_conform_resolve_classpath(arg_CLASSPATH)
  if(arg_CASES)
    get_filename_component(arg_CASES "${arg_CASES}" ABSOLUTE)
  endif()
  _clblast_conform_options(selection
    tier TIER routine ROUTINES group GROUPS binding BINDING cases CASES library LIBRARY)
  _clblast_conform_options(options device DEVICE classpath CLASSPATH)

  string(MAKE_C_IDENTIFIER "clblast_conform_${arg_PREFIX}" script)
  set(script "${CMAKE_CURRENT_BINARY_DIR}/${script}")
  file(GENERATE OUTPUT "${script}-$<CONFIG>.cmake" CONTENT "
set(program [==[$<TARGET_FILE:CLBlastConform::clblast-conform>]==])
set(selection [==[${selection}]==])
set(options [==[${options}]==])
set(arguments [==[${arg_ARGUMENTS}]==])
set(prefix [==[${arg_PREFIX}]==])
set(reports [==[${reports}]==])
include([==[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/ListEntries.cmake]==])
")
  get_property(several GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  set(configuration "$<CONFIG>")
  if(several)
    set(configuration "\${CTEST_CONFIGURATION_TYPE}")
  endif()
  file(GENERATE OUTPUT "${script}.cmake" CONTENT "include(\"${script}-${configuration}.cmake\")\n")
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${script}.cmake")
endfunction()
