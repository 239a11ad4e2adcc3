conform_executable(conform_worker FOLDER "${CONFORM_HOME}"
  SOURCES arguments.c buffers.c check_api.c check_cache.c check_constants.c check_devices.c
    check_jni.c check_overrides.c check_threads.c describe.c events.c execute.c gate.c interposer.c
    interposer_commands.c interposer_programs.c main.c override.c place.c refusal.c scenario.c
    source_binaries.c stage.c worker.c
  USES conform_plan conform_oracle conform_bindings OpenCL::OpenCL)
set_target_properties(conform_worker PROPERTIES OUTPUT_NAME worker)
# Exporting OpenCL's names, and only those, puts the interposer between CLBlast and the loader.
target_link_options(conform_worker PRIVATE
  "LINKER:--dynamic-list=${CMAKE_CURRENT_SOURCE_DIR}/interposer.list")
target_compile_definitions(conform_worker PRIVATE CONFORM_CBLAS_HEADER="${CONFORM_CBLAS_HEADER}")
