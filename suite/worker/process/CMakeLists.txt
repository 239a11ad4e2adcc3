# Each binding's folder adds its caller here.
conform_library(worker_core SOURCES callers.c database.c describe.c feeder.c parameters.c worker.c
  USES conform_capture conform_library_output conform_recording conform_scenarios)

conform_executable(conform_worker FOLDER "${CONFORM_HOME}" SOURCES main.c USES conform_worker_core)
set_target_properties(conform_worker PROPERTIES OUTPUT_NAME worker)
conform_export_opencl(conform_worker)

# The same for host libraries.
if(CONFORM_SYSTEM STREQUAL "linux")
  conform_executable(conform_host_worker FOLDER "${CONFORM_HOME}" SOURCES main.c USES conform_worker_core)
  set_target_properties(conform_host_worker PROPERTIES OUTPUT_NAME host_worker CONFORM_FOR_HOST_LIBRARY ON)
  target_link_options(conform_host_worker PRIVATE
    LINKER:--export-dynamic-symbol=cblas_xerbla LINKER:--export-dynamic-symbol=xerbla_)
  add_dependencies(conform_worker conform_host_worker)
endif()
