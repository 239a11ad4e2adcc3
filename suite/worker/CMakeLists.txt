file(GLOB sources CONFIGURE_DEPENDS *.c)
conform_executable(conform_worker FOLDER "${CONFORM_HOME}"
  SOURCES ${sources}
  USES conform_plan conform_oracle conform_bindings OpenCL::OpenCL)
set_target_properties(conform_worker PROPERTIES OUTPUT_NAME worker)
# Exporting OpenCL's names, and only those, puts the interposer between CLBlast and the loader.
target_link_options(conform_worker PRIVATE
  "LINKER:--dynamic-list=${CMAKE_CURRENT_SOURCE_DIR}/interposer.list")
target_compile_definitions(conform_worker PRIVATE CONFORM_CBLAS_HEADER="${CONFORM_CBLAS_HEADER}")
