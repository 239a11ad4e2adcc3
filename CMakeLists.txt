cmake_minimum_required(VERSION 3.20)
project(clblast-conform VERSION 0.3.0 LANGUAGES C
  DESCRIPTION "Conformance suite for CLBlast and JOCLBlast")

set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
include(cmake/Options.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

# From the bottom up: a folder uses only those above it in this list.
foreach(folder IN ITEMS
    support host
    reference/routines reference/oracle reference/libraries reference/bindings
    reports/model reports/junit reports/comparison reports/view reports/console reports/page
    suite/protocol suite/protocol/watching suite/protocol/probes
    suite/planning/tuning suite/planning/cases suite/planning/plan suite/planning/evidence
    suite/planning/defects suite/planning/remedies
    suite/worker/interposer suite/worker/calling suite/worker/predictions suite/worker/execution suite/worker/capture
    suite/worker/recording suite/worker/scenarios suite/worker/process
    suite/engine/workers suite/engine/target suite/engine/judging suite/engine/running
    suite/commands/agent suite/commands/watch suite/commands/bench suite/commands/doctor
    suite/commands/reproducer suite/commands/workaround suite/commands/coverage suite/commands/cli)
  add_subdirectory(${folder})
endforeach()

# The bindings come last. Each adds its parts to those libraries, which reach them through tables.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS reference/bindings/table.h)
file(READ reference/bindings/table.h table)
string(REGEX MATCHALL "ROW\\([A-Z0-9_]+, [a-z0-9_]+, [a-z_]+" rows "${table}")
list(TRANSFORM rows REPLACE ".* " "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
set(defect_lists fixtures/known-defects.yaml)
add_subdirectory(suite/bindings/jvm)
foreach(folder IN LISTS folders)
  add_subdirectory(suite/bindings/${folder})
  list(APPEND defect_lists suite/bindings/${folder}/known-defects.yaml)
endforeach()
foreach(row IN LISTS rows)
  string(REGEX MATCH ", (.+), (.+)" row "${row}")
  conform_default_part(conform_workers ${CMAKE_MATCH_1} ${CMAKE_MATCH_2} setup binding_setup.h)
  conform_default_part(conform_doctor ${CMAKE_MATCH_1} ${CMAKE_MATCH_2} examiner stages.h)
endforeach()
conform_join_defects("${CONFORM_HOME}/known-defects.yaml" ${defect_lists})
file(GLOB host_lists CONFIGURE_DEPENDS fixtures/defects/*.yaml)
foreach(list IN LISTS host_lists)
  cmake_path(GET list FILENAME name)
  configure_file("${list}" "${CONFORM_HOME}/defects/${name}" COPYONLY)
endforeach()

include(cmake/AddTests.cmake)
if(CLBLAST_CONFORM_SELF_TESTS)
  enable_testing()
  add_subdirectory(tools/coverage)
  add_subdirectory(tools/mutation)
  add_subdirectory(tests)
  clblast_conform_add_tests(TIER "${CLBLAST_CONFORM_TIER}" DEVICE "${CLBLAST_CONFORM_DEVICE}"
    LIBRARY "${CLBLAST_CONFORM_LIBRARY}" CLASSPATH "${CLBLAST_CONFORM_CLASSPATH}")
endif()

include(cmake/Install.cmake)
