# Each binding's folder adds its caller here.
conform_library(worker_core SOURCES callers.c database.c describe.c parameters.c worker.c
  USES conform_capture conform_scenarios)

conform_executable(conform_worker FOLDER "${CONFORM_HOME}" SOURCES main.c USES conform_worker_core)
set_target_properties(conform_worker PROPERTIES OUTPUT_NAME worker)
# Exporting OpenCL's names, and only those, puts the interposer between CLBlast and the loader.
target_link_options(conform_worker PRIVATE
  "LINKER:--dynamic-list=${PROJECT_SOURCE_DIR}/suite/interposer/interposer.list")
