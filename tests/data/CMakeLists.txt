add_library(data_faults MODULE faults.c)
conform_compile_settings(data_faults)
# It reaches CLBlast only through dlsym, so the linker would drop the dependency.
target_link_options(data_faults PRIVATE LINKER:--no-as-needed)
target_include_directories(data_faults PRIVATE ../faults/stand_in)
target_link_libraries(data_faults PRIVATE "${CONFORM_CLBLAST_LIBRARY}" m
  conform_opencl_headers OpenCL::OpenCL PkgConfig::GLIB ${CMAKE_DL_LIBS})

conform_test(data_every_routine SOURCES test_every_routine.c simulated_library.c
  USES conform_test_device conform_plan)
conform_test(data_planted SOURCES test_planted.c USES conform_trial NEEDS data_faults
  DEFINES DATA_FAULTS="$<TARGET_FILE:data_faults>" LABELS faults)
