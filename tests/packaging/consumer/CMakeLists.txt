# A project that builds a CLBlast of its own, with habits that the suite must neither change nor
# suffer from.
cmake_minimum_required(VERSION 3.14)
project(consumer C)
enable_testing()
set(CMAKE_C_FLAGS "-ffast-math")
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_UNITY_BUILD ON)
file(WRITE "${PROJECT_BINARY_DIR}/modules/FindOpenCL.cmake" "message(FATAL_ERROR \"not yours\")")
set(CMAKE_MODULE_PATH "${PROJECT_BINARY_DIR}/modules")

if(SUITE_URL)
  include(FetchContent)
  FetchContent_Declare(CLBlastConform GIT_REPOSITORY "${SUITE_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(CLBlastConform)
else()
  find_package(CLBlastConform 0.1 REQUIRED)
endif()
if(NOT CMAKE_C_FLAGS STREQUAL "-ffast-math" OR CMAKE_BUILD_TYPE OR NOT CMAKE_UNITY_BUILD)
  message(FATAL_ERROR "the suite changed this project's settings")
endif()

find_library(REAL_CLBLAST clblast)
file(WRITE "${PROJECT_BINARY_DIR}/broken.c"
  "__attribute__((visibility(\"default\"))) int CLBlastSswap(void) { return -2048; }\n")
add_library(broken SHARED "${PROJECT_BINARY_DIR}/broken.c")
target_link_libraries(broken PRIVATE -Wl,--no-as-needed "${REAL_CLBLAST}")

clblast_conform_add_tests(LIBRARY broken ROUTINES saxpy sswap GROUPS numeric events)
clblast_conform_add_tests(PREFIX file. LIBRARY "${REAL_CLBLAST}" ROUTINES sswap GROUPS numeric
  BINDING direct REPORTS "other reports" ARGUMENTS --seed 7)
clblast_conform_add_tests(PREFIX half. ROUTINES haxpy GROUPS numeric)
clblast_conform_add_tests(PREFIX own. LIBRARY broken CASES calls.txt BINDING direct)
clblast_conform_add_tests(PREFIX theirs. LIBRARY broken TIER full CASES calls.txt BINDING direct
  ARGUMENTS --jobs 2 "--clblast=${REAL_CLBLAST}" --tier quick --junit theirs.xml)
clblast_conform_add_tests(PREFIX huge. CASES huge.txt BINDING direct)
