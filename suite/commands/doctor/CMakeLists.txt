conform_executable(conform_probe FOLDER "${CONFORM_HOME}" SOURCES probe_main.c
  USES conform_host conform_opencl_headers ${CMAKE_DL_LIBS})
set_target_properties(conform_probe PROPERTIES OUTPUT_NAME probe)

# A binding's folder may add its own stages here.
conform_library(doctor
  SOURCES calls.c diagnosis.c diagnosis_write.c doctor.c file_kinds.c fitting_set.c links.c
    package_readers.c probe.c stage_clblast.c stage_devices.c stage_limits.c stage_loader.c
    stage_package.c stage_routine.c tool.c trials.c "${CONFORM_SYSTEM}/stage_drivers.c"
  USES conform_engine)
conform_embed(conform_doctor find_clblast.h find_clblast.cmake)
target_include_directories(conform_doctor PRIVATE "${CONFORM_SYSTEM}")
add_dependencies(conform_doctor conform_probe)
