conform_executable(conform_probe FOLDER "${CONFORM_HOME}" SOURCES probe_main.c
  USES conform_host conform_opencl_headers ${CMAKE_DL_LIBS})
set_target_properties(conform_probe PROPERTIES OUTPUT_NAME probe)

# A binding's folder may add its own stages here.
conform_library(doctor
  SOURCES diagnosis.c diagnosis_write.c doctor.c links.c probe.c stage_clblast.c
    stage_devices.c stage_loader.c stage_routine.c "${CONFORM_SYSTEM}/stage_drivers.c"
  USES conform_engine)
target_include_directories(conform_doctor PRIVATE "${CONFORM_SYSTEM}")
add_dependencies(conform_doctor conform_probe)
