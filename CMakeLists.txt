cmake_minimum_required(VERSION 3.20)
project(clblast-conform VERSION 0.1.0 LANGUAGES C
  DESCRIPTION "Conformance suite for CLBlast and JOCLBlast")

set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
include(cmake/Options.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

add_subdirectory(support)
add_subdirectory(system)
add_subdirectory(reference/routines)
add_subdirectory(reference/oracle)
add_subdirectory(bindings)
add_subdirectory(reports)
add_subdirectory(suite/protocol)
add_subdirectory(suite/plan)
add_subdirectory(suite/worker)
add_subdirectory(suite/supervisor)
add_subdirectory(suite/loading)
add_subdirectory(suite/doctor)
add_subdirectory(suite/reproducer)
add_subdirectory(suite/cli)

configure_file(fixtures/known-defects.yaml "${CONFORM_HOME}/known-defects.yaml" COPYONLY)

include(cmake/AddTests.cmake)
if(CLBLAST_CONFORM_SELF_TESTS)
  enable_testing()
  add_subdirectory(tools/mutation)
  add_subdirectory(tests)
  clblast_conform_add_tests(TIER "${CLBLAST_CONFORM_TIER}" DEVICE "${CLBLAST_CONFORM_DEVICE}"
    LIBRARY "${CLBLAST_CONFORM_LIBRARY}" CLASSPATH "${CLBLAST_CONFORM_CLASSPATH}")
endif()

include(cmake/Install.cmake)
