add_library(edited_host MODULE edited_host.c)
conform_compile_settings(edited_host)
# It reaches CLBlast only through dlsym, so the linker would drop the dependency.
target_link_options(edited_host PRIVATE LINKER:--no-as-needed)
target_link_libraries(edited_host PRIVATE
  "${CONFORM_CLBLAST_LIBRARY}" conform_opencl_headers OpenCL::OpenCL PkgConfig::GLIB ${CMAKE_DL_LIBS})

conform_test(changed SOURCES test_changed.c USES conform_trial NEEDS edited_host LABELS faults
  DEFINES EDITED_HOST="$<TARGET_FILE:edited_host>")
