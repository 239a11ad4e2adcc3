# The worker's own interposer, for a program that is no worker.
add_library(conform_prober MODULE prober.c)
conform_compile_settings(conform_prober)
target_link_libraries(conform_prober PRIVATE conform_interposer)
target_link_options(conform_prober PRIVATE LINKER:--undefined=clCreateProgramWithSource)
set_target_properties(conform_prober PROPERTIES
  PREFIX "" OUTPUT_NAME prober LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

# It lies beside the program, so that it finds the same list of unreachable code.
conform_executable(kernel-coverage FOLDER "${PROJECT_BINARY_DIR}" SOURCES main.c
  USES conform_coverage)
add_dependencies(kernel-coverage conform_prober)
