add_library(reproducer_faulty MODULE faulty.c)
conform_compile_settings(reproducer_faulty)
target_link_libraries(reproducer_faulty PRIVATE conform_opencl_headers OpenCL::OpenCL)

set(cxx_compiler "")
if(CONFORM_HAS_CXX)
  set(cxx_compiler "${CMAKE_CXX_COMPILER}")
endif()
conform_library(test_programs SOURCES programs.c USES conform_harness)
target_compile_definitions(conform_test_programs PRIVATE
  C_COMPILER="${CMAKE_C_COMPILER}" CXX_COMPILER="${cxx_compiler}"
  FAULTY_LIBRARY="$<TARGET_FILE:reproducer_faulty>"
  CLBLAST_INCLUDE="${CONFORM_CLBLAST_INCLUDE_DIR}" CLBLAST_LIBRARY="${CONFORM_CLBLAST_LIBRARY}"
  OPENCL_INCLUDE="${OpenCL_INCLUDE_DIR}" OPENCL_LIBRARY="${OpenCL_LIBRARY}")

conform_test(emit SOURCES test_emit.c USES conform_test_programs NEEDS reproducer_faulty)
conform_test(emit_languages SOURCES test_languages.c USES conform_test_programs
  NEEDS reproducer_faulty)
conform_test(emit_every_routine SOURCES test_every_routine.c
  USES conform_test_programs conform_routines conform_formats LABELS long)
