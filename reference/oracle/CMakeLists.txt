conform_library(oracle
  SOURCES bounds.c data.c demands.c element.c extensions.c forecast.c given_data.c judge.c matrix_view.c
    plain_matrices.c plain_vectors.c problem.c
    references.c expected_status.c scaling.c special_data.c twister.c
  USES conform_routines conform_host conform_opencl_headers)
conform_library(with_openblas SOURCES host_speed.c openblas.c USES conform_oracle conform_openblas)
conform_library(without_openblas SOURCES without_openblas.c USES conform_oracle)
target_link_libraries(conform_oracle INTERFACE
  "$<IF:${CONFORM_FOR_HOST_LIBRARY},conform_without_openblas,conform_with_openblas>")
# OpenCL's cl_half.h shifts a one into the sign bit of an int.
set_source_files_properties(element.c PROPERTIES COMPILE_OPTIONS -fno-sanitize=shift-base)
# Its loops over elements are the harness's own share of a run.
if(NOT CLBLAST_CONFORM_SANITIZE)
  target_compile_options(conform_oracle PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O3>)
  include(CheckCSourceCompiles)
  check_c_source_compiles([[__attribute__((target_clones("avx2", "default"))) int f(void) { return 0; }
    int main(void) { return f(); }]] CONFORM_HAS_TARGET_CLONES)
  if(CONFORM_HAS_TARGET_CLONES)
    target_compile_definitions(conform_oracle PRIVATE CONFORM_HAS_TARGET_CLONES)
  endif()
endif()
