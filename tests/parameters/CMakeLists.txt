add_library(disguise MODULE disguise.c)
conform_compile_settings(disguise)
target_link_libraries(disguise PRIVATE conform_opencl_headers PkgConfig::GLIB ${CMAKE_DL_LIBS})

conform_test(parameters_devices SOURCES test_devices.c USES conform_trial PkgConfig::JANSSON
  NEEDS disguise LABELS faults preloads DEFINES DISGUISE_LIBRARY="$<TARGET_FILE:disguise>")
conform_test(parameters_tuner_files SOURCES test_tuner_files.c USES conform_trial
  NEEDS stand_in LABELS faults)
