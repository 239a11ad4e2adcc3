conform_library(test_made_up SOURCES made_up.c made_up_kinds.c
  USES conform_junit conform_console conform_page conform_routines)
conform_test(report_page SOURCES test_page.c USES conform_test_made_up conform_test_samples)

# For test_browser.py, which `.ci/run page` runs.
conform_executable(write_made_up SOURCES write_made_up.c USES conform_test_made_up)
add_library(page_faulty_clblast MODULE faulty_clblast.c)
conform_compile_settings(page_faulty_clblast)
target_link_options(page_faulty_clblast PRIVATE "LINKER:--no-as-needed")
target_link_libraries(page_faulty_clblast PRIVATE
  conform_opencl_headers "${CONFORM_CLBLAST_LIBRARY}" ${CMAKE_DL_LIBS})
