file(REAL_PATH "${CONFORM_CLBLAST_LIBRARY}" real_library)

add_library(stand_in MODULE stand_in/axpy_contract.c stand_in/axpy_results.c
  stand_in/host_routines.c stand_in/other_functions.c stand_in/stand_in.c)
# It reaches CLBlast only through dlsym, so the linker would drop the dependency.
target_link_options(stand_in PRIVATE LINKER:--no-as-needed)
target_link_libraries(stand_in PRIVATE "${CONFORM_CLBLAST_LIBRARY}" m)
add_library(partial_stand_in MODULE stand_in/partial.c)
target_compile_definitions(partial_stand_in PRIVATE REAL_LIBRARY="${real_library}")
foreach(library IN ITEMS stand_in partial_stand_in)
  conform_compile_settings(${library})
  target_link_libraries(${library} PRIVATE
    conform_opencl_headers OpenCL::OpenCL PkgConfig::GLIB ${CMAKE_DL_LIBS})
endforeach()

conform_library(trial SOURCES trial.c USES conform_harness)
target_compile_definitions(conform_trial PUBLIC
  STAND_IN="$<TARGET_FILE:stand_in>" PARTIAL_STAND_IN="$<TARGET_FILE:partial_stand_in>"
  REAL_LIBRARY="${real_library}" REAL_HEADER="${CONFORM_CLBLAST_INCLUDE_DIR}/clblast_c.h")

foreach(topic IN ITEMS calls deaths declarations defects numeric scenarios triage unimplemented)
  conform_test(faults_${topic} SOURCES test_${topic}.c USES conform_trial conform_system
    NEEDS stand_in partial_stand_in LABELS faults)
endforeach()
if(CLBLAST_CONFORM_SANITIZE)
  target_compile_definitions(test_faults_scenarios PRIVATE SANITIZED)
endif()
