# Applications are built as a user's are, without the sanitizers.
function(watched_program name)
  add_executable(${name} ${ARGN})
  target_compile_definitions(${name} PRIVATE _GNU_SOURCE)
  target_compile_options(${name} PRIVATE -Wall -Wextra)
  target_link_libraries(${name} PRIVATE conform_opencl_headers OpenCL::OpenCL ${CMAKE_DL_LIBS} pthread m)
endfunction()

watched_program(application application.c)
target_link_libraries(application PRIVATE "${CONFORM_CLBLAST_LIBRARY}")
watched_program(lookalike application.c lookalike.c)
set_target_properties(lookalike PROPERTIES ENABLE_EXPORTS ON)
watched_program(queues queues.c)
watched_program(signals signals.c)
target_link_libraries(lookalike PRIVATE "${CONFORM_CLBLAST_LIBRARY}")
target_link_libraries(queues PRIVATE "${CONFORM_CLBLAST_LIBRARY}")

foreach(topic IN ITEMS seeing blame harm)
  conform_test(watch_${topic} SOURCES test_${topic}.c USES conform_trial conform_routines
    NEEDS application stand_in LABELS faults preloads DEFINES APPLICATION="$<TARGET_FILE:application>")
endforeach()
conform_test(watch_rules SOURCES test_rules.c USES conform_trial NEEDS application queues
  LABELS faults preloads
  DEFINES APPLICATION="$<TARGET_FILE:application>" QUEUES="$<TARGET_FILE:queues>")
conform_test(watch_lifetime SOURCES test_lifetime.c USES conform_trial
  NEEDS application lookalike signals stand_in LABELS faults preloads
  DEFINES APPLICATION="$<TARGET_FILE:application>" LOOKALIKE="$<TARGET_FILE:lookalike>"
    SIGNALS="$<TARGET_FILE:signals>")

# Without a C++ compiler there is no such program, and its tests are skipped.
set(other_apis DEFINES OTHER_APIS="other_apis" NETLIB_STAND_IN="")
if(CONFORM_HAS_CXX)
  watched_program(other_apis other_apis.cpp)
  target_link_libraries(other_apis PRIVATE "${CONFORM_CLBLAST_LIBRARY}")
  set_target_properties(other_apis PROPERTIES POSITION_INDEPENDENT_CODE ON)
  # The stand-in's C++ part finds names with dladdr, which does not know the agent's thunks.
  add_library(netlib_stand_in MODULE ../bindings/stand_in/c_api.c ../bindings/stand_in/cblas.c
    ../bindings/stand_in/throwing.cpp)
  conform_compile_settings(netlib_stand_in)
  target_link_libraries(netlib_stand_in PRIVATE "${CONFORM_CLBLAST_LIBRARY}"
    conform_opencl_headers OpenCL::OpenCL PkgConfig::GLIB ${CMAKE_DL_LIBS})
  set(other_apis NEEDS other_apis netlib_stand_in
    DEFINES OTHER_APIS="$<TARGET_FILE:other_apis>" NETLIB_STAND_IN="$<TARGET_FILE:netlib_stand_in>")
endif()
conform_test(watch_other_apis SOURCES test_other_apis.c USES conform_trial LABELS faults preloads
  ${other_apis})
conform_test(watch_as_device SOURCES test_as_device.c ../emulation/trees.c USES conform_trial
  NEEDS application conform_mutator LABELS faults preloads
  DEFINES APPLICATION="$<TARGET_FILE:application>" MUTATOR="$<TARGET_FILE:conform_mutator>")
conform_test(watch_given_data SOURCES test_given_data.c USES conform_oracle)
