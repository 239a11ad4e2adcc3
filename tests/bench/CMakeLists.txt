add_library(slow_stand_in MODULE slow_stand_in.c)
conform_compile_settings(slow_stand_in)
target_link_options(slow_stand_in PRIVATE LINKER:--no-as-needed)
target_link_libraries(slow_stand_in PRIVATE
  "${CONFORM_CLBLAST_LIBRARY}" conform_opencl_headers OpenCL::OpenCL PkgConfig::GLIB ${CMAKE_DL_LIBS})

conform_test(bench_samples SOURCES test_samples.c USES conform_bench)
conform_test(bench_cause SOURCES test_cause.c USES conform_bench)
conform_test(bench_calls SOURCES test_calls.c USES conform_plan)
conform_test(bench_command SOURCES test_command.c USES conform_trial NEEDS slow_stand_in LABELS faults
  DEFINES SLOW_STAND_IN="$<TARGET_FILE:slow_stand_in>")
conform_test(case_files SOURCES test_case_files.c USES conform_trial conform_plan NEEDS stand_in LABELS faults)
