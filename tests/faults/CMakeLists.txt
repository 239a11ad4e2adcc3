file(REAL_PATH "${CONFORM_CLBLAST_LIBRARY}" real_library)

add_library(stand_in MODULE stand_in/axpy_contract.c stand_in/axpy_results.c
  stand_in/host_routines.c stand_in/other_functions.c stand_in/stand_in.c)
if(CONFORM_JAVA_HOME)
  target_sources(stand_in PRIVATE stand_in/jni_manners.c)
  target_include_directories(stand_in SYSTEM PRIVATE
    "${CONFORM_JAVA_HOME}/include" "${CONFORM_JAVA_HOME}/include/linux")
endif()
add_library(register_stand_in MODULE stand_in/float2_in_register.c)
foreach(library IN ITEMS stand_in register_stand_in)
  # They reach CLBlast only through dlsym, so the linker would drop the dependency.
  target_link_options(${library} PRIVATE LINKER:--no-as-needed)
  target_link_libraries(${library} PRIVATE "${CONFORM_CLBLAST_LIBRARY}" m)
endforeach()
add_library(partial_stand_in MODULE stand_in/partial.c)
target_compile_definitions(partial_stand_in PRIVATE REAL_LIBRARY="${real_library}")
foreach(library IN ITEMS stand_in partial_stand_in register_stand_in)
  conform_compile_settings(${library})
  target_link_libraries(${library} PRIVATE
    conform_opencl_headers OpenCL::OpenCL PkgConfig::GLIB ${CMAKE_DL_LIBS})
endforeach()

conform_library(trial SOURCES trial.c USES conform_harness)
target_compile_definitions(conform_trial PUBLIC
  STAND_IN="$<TARGET_FILE:stand_in>" PARTIAL_STAND_IN="$<TARGET_FILE:partial_stand_in>"
  REGISTER_STAND_IN="$<TARGET_FILE:register_stand_in>"
  REAL_LIBRARY="${real_library}" REAL_HEADER="${CONFORM_CLBLAST_INCLUDE_DIR}/clblast_c.h")

foreach(topic IN ITEMS calls deaths declarations defects excused numeric scenarios simulator triage
    unimplemented)
  conform_test(faults_${topic} SOURCES test_${topic}.c USES conform_trial conform_formats
    NEEDS stand_in partial_stand_in register_stand_in LABELS faults)
endforeach()
if(CLBLAST_CONFORM_SANITIZE)
  target_compile_definitions(test_faults_scenarios PRIVATE SANITIZED)
  target_compile_definitions(test_faults_simulator PRIVATE SANITIZED)
endif()

add_library(renamed_platform MODULE stand_in/renamed_platform.c)
conform_compile_settings(renamed_platform)
target_link_libraries(renamed_platform PRIVATE conform_opencl_headers ${CMAKE_DL_LIBS})
conform_test(faults_turns SOURCES test_turns.c USES conform_trial conform_interposer
  NEEDS stand_in renamed_platform LABELS faults)
target_compile_definitions(test_faults_turns PRIVATE RENAMED_PLATFORM="$<TARGET_FILE:renamed_platform>")
