# Applications are built as a user's are, without the sanitizers.
function(watched_program name)
  add_executable(${name} ${ARGN})
  target_compile_definitions(${name} PRIVATE _GNU_SOURCE)
  target_compile_options(${name} PRIVATE -Wall -Wextra)
  target_link_libraries(${name} PRIVATE conform_opencl_headers OpenCL::OpenCL ${CMAKE_DL_LIBS} pthread m)
endfunction()

watched_program(application application.c)
target_link_libraries(application PRIVATE "${CONFORM_CLBLAST_LIBRARY}")

foreach(topic IN ITEMS seeing blame harm)
  conform_test(watch_${topic} SOURCES test_${topic}.c USES conform_trial conform_routines
    NEEDS application stand_in LABELS faults preloads DEFINES APPLICATION="$<TARGET_FILE:application>")
endforeach()
conform_test(watch_as_device SOURCES test_as_device.c ../emulation/trees.c USES conform_trial
  NEEDS application conform_mutator LABELS faults preloads
  DEFINES APPLICATION="$<TARGET_FILE:application>" MUTATOR="$<TARGET_FILE:conform_mutator>")
conform_test(watch_given_data SOURCES test_given_data.c USES conform_oracle)
