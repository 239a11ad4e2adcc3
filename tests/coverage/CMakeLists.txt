conform_test(coverage_sites SOURCES test_sites.c USES conform_coverage)
conform_test(coverage_tally SOURCES test_tally.c USES conform_coverage)

add_library(coverage_faulty MODULE faulty.c)
conform_compile_settings(coverage_faulty)
target_link_options(coverage_faulty PRIVATE "LINKER:--no-as-needed")
target_link_libraries(coverage_faulty PRIVATE
  conform_opencl_headers "${CONFORM_CLBLAST_LIBRARY}" OpenCL::OpenCL ${CMAKE_DL_LIBS})

conform_library(coverage_runs SOURCES covered.c USES conform_trial)
target_compile_definitions(conform_coverage_runs PUBLIC
  CLBLAST_LIBRARY="${CONFORM_CLBLAST_LIBRARY}" FAULTY_LIBRARY="$<TARGET_FILE:coverage_faulty>")
conform_test(coverage_runs SOURCES test_runs.c USES conform_coverage_runs NEEDS coverage_faulty)
conform_test(coverage_refusals SOURCES test_refusals.c USES conform_coverage_runs
  NEEDS conform_mutator kernel-coverage LABELS preloads)
