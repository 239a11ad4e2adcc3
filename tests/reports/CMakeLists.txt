conform_library(test_samples SOURCES samples.c sample_runs.c USES conform_harness conform_junit conform_console conform_page)
foreach(name IN ITEMS bindings compare failures merge read release verdict write)
  conform_test(report_${name} SOURCES test_${name}.c USES conform_test_samples)
endforeach()

add_library(reports_broken_saxpy MODULE broken_saxpy.c)
conform_compile_settings(reports_broken_saxpy)
target_link_options(reports_broken_saxpy PRIVATE "LINKER:--no-as-needed")
target_link_libraries(reports_broken_saxpy PRIVATE
  conform_opencl_headers "${CONFORM_CLBLAST_LIBRARY}" ${CMAKE_DL_LIBS})
conform_test(report_baseline SOURCES test_baseline.c USES conform_test_samples
  NEEDS reports_broken_saxpy
  DEFINES BROKEN_LIBRARY="$<TARGET_FILE:reports_broken_saxpy>"
    CLBLAST_LIBRARY="${CONFORM_CLBLAST_LIBRARY}")

conform_executable(make_reports SOURCES make_reports.c USES conform_junit conform_console conform_page)
