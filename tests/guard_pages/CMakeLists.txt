add_library(straying_stand_in MODULE straying_stand_in.c)
conform_compile_settings(straying_stand_in)
# It reaches CLBlast only through dlsym, so the linker would drop the dependency.
target_link_options(straying_stand_in PRIVATE LINKER:--no-as-needed)
target_link_libraries(straying_stand_in PRIVATE "${CONFORM_CLBLAST_LIBRARY}"
  conform_opencl_headers OpenCL::OpenCL PkgConfig::GLIB ${CMAKE_DL_LIBS})

conform_test(guard_findings SOURCES test_findings.c USES conform_trial NEEDS straying_stand_in
  DEFINES STRAYING_STAND_IN="$<TARGET_FILE:straying_stand_in>" LABELS faults)

conform_test(guard_pages SOURCES test_pages.c USES conform_guard_pages)

conform_test(guard_cases SOURCES test_cases.c USES conform_defects)
