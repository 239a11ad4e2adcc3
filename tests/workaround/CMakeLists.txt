set(cxx_compiler "")
if(CONFORM_HAS_CXX)
  set(cxx_compiler "${CMAKE_CXX_COMPILER}")
endif()
conform_library(test_emitted SOURCES emitted.c USES conform_trial)
target_compile_definitions(conform_test_emitted PUBLIC
  HERE="${CMAKE_CURRENT_SOURCE_DIR}" C_COMPILER="${CMAKE_C_COMPILER}" CXX_COMPILER="${cxx_compiler}"
  CLBLAST_INCLUDE="${CONFORM_CLBLAST_INCLUDE_DIR}" CLBLAST_LIBRARY="${CONFORM_CLBLAST_LIBRARY}"
  OPENCL_INCLUDE="${OpenCL_INCLUDE_DIR}" OPENCL_LIBRARY="${OpenCL_LIBRARY}")

conform_test(workaround_lookup SOURCES test_lookup.c USES conform_test_emitted conform_workaround)
conform_test(workaround_cures SOURCES test_cures.c USES conform_test_emitted
  NEEDS conform_mutator LABELS faults preloads DEFINES MUTATOR="$<TARGET_FILE:conform_mutator>")
conform_test(workaround_remedies SOURCES test_remedies.c USES conform_test_emitted conform_remedies
  PkgConfig::JANSSON)
