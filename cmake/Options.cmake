string(COMPARE EQUAL "${PROJECT_SOURCE_DIR}" "${CMAKE_SOURCE_DIR}" CONFORM_IS_TOP_LEVEL)
if(CONFORM_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type" FORCE)
endif()

# Habits of an enclosing project that would break this one; they change in this folder only.
# CLBlast has a FindOpenCL of its own, and the worker must export its OpenCL functions.
set(CMAKE_MODULE_PATH "")
set(CMAKE_C_VISIBILITY_PRESET default)
set(CMAKE_CXX_VISIBILITY_PRESET default)
set(CMAKE_UNITY_BUILD OFF)
set(CMAKE_DEBUG_POSTFIX "")

# The name of the folders that have this system's own files.
string(TOLOWER "${CMAKE_SYSTEM_NAME}" CONFORM_SYSTEM)
if(NOT CONFORM_SYSTEM MATCHES "^(linux|windows)$" OR MSVC)
  message(FATAL_ERROR "clblast-conform builds for Linux, and with MinGW-w64 for Windows")
endif()
set(CLBLAST_CONFORM_NATIVE_BUILD "" CACHE PATH
  "When cross-compiling without an emulator: a build for this machine, whose generators are used")

# Where, under the prefix, the program's own files are installed.
set(CONFORM_LIBDIR lib)
if(IS_ABSOLUTE "${CMAKE_INSTALL_LIBDIR}")
  file(RELATIVE_PATH CONFORM_LIBDIR "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_LIBDIR}")
elseif(CMAKE_INSTALL_LIBDIR)
  set(CONFORM_LIBDIR "${CMAKE_INSTALL_LIBDIR}")
endif()

option(CLBLAST_CONFORM_SELF_TESTS "Add this project's tests to ctest" ${CONFORM_IS_TOP_LEVEL})
option(CLBLAST_CONFORM_INSTALL "Add this project's install rules" ${CONFORM_IS_TOP_LEVEL})
option(CLBLAST_CONFORM_WERROR "Treat compiler warnings as errors" OFF)
option(CLBLAST_CONFORM_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
option(CLBLAST_CONFORM_JNI "Build the JNI binding if a JDK is found" ON)
option(CLBLAST_CONFORM_CXX "Build the parts in C++ if a compiler is found" ON)
set(CLBLAST_CONFORM_TIER quick CACHE STRING "The tier that ctest runs")
set_property(CACHE CLBLAST_CONFORM_TIER PROPERTY STRINGS quick standard full)
set(CLBLAST_CONFORM_DEVICE "" CACHE STRING "The device that ctest uses, as for --device")
set(CLBLAST_CONFORM_LIBRARY "" CACHE STRING "The CLBlast that ctest tests, as for --clblast")
set(CLBLAST_CONFORM_CLASSPATH "" CACHE STRING "The jars that ctest tests, as for --classpath")
