# Each binding's folder adds its caller here.
conform_library(worker_core SOURCES callers.c database.c describe.c parameters.c worker.c
  USES conform_capture conform_library_output conform_recording conform_scenarios)

conform_executable(conform_worker FOLDER "${CONFORM_HOME}" SOURCES main.c USES conform_worker_core)
set_target_properties(conform_worker PROPERTIES OUTPUT_NAME worker)
conform_export_opencl(conform_worker)
