# Every build compiles the fuzzers; a sanitized build by Clang also links and runs them.
set(fuzzing OFF)
if(CLBLAST_CONFORM_SANITIZE AND CMAKE_C_COMPILER_ID STREQUAL "Clang")
  set(fuzzing ON)
  foreach(parser IN ITEMS conform_plan conform_routines conform_system)
    target_compile_options(${parser} PRIVATE -fsanitize=fuzzer-no-link)
  endforeach()
endif()
conform_library(fuzz_input SOURCES fuzz_input.c USES conform_plan)

# A fixed seed and number of runs, and no tracing of addresses, make each CI run like the last.
function(conform_fuzzer name runs seeds)
  if(NOT fuzzing)
    conform_library(fuzz_${name} SOURCES fuzz_${name}.c USES conform_fuzz_input)
    return()
  endif()
  conform_executable(fuzz_${name} SOURCES fuzz_${name}.c USES conform_fuzz_input)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  file(GLOB seeds "${PROJECT_SOURCE_DIR}/${seeds}")
  list(JOIN seeds "," seeds)
  add_test(NAME fuzz.${name} COMMAND fuzz_${name} -seed=1 -runs=${runs} -use_cmp=0 -max_len=4096
    -verbosity=0 -print_final_stats=1 "-dict=${CMAKE_CURRENT_SOURCE_DIR}/words.dict" "-seed_inputs=${seeds}")
  set_tests_properties(fuzz.${name} PROPERTIES LABELS fuzz
    ENVIRONMENT "ASAN_OPTIONS=detect_leaks=1;G_DEBUG=fatal-warnings;G_SLICE=always-malloc")
endfunction()

conform_fuzzer(case 20000 tests/fuzz/seeds/*.case)
conform_fuzzer(condition 20000 tests/fuzz/seeds/*.condition)
conform_fuzzer(defects 20000 tests/fuzz/seeds/*.yaml)
conform_fuzzer(header 10000 tests/fuzz/seeds/*.header)
conform_fuzzer(tuner_file 20000 fixtures/tuning/tuner/*.json)
conform_fuzzer(tuning_database 10000 fixtures/tuning/*/src/database/kernels/*/*.hpp)
