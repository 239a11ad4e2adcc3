file(GLOB sources CONFIGURE_DEPENDS *.c)
conform_executable(clblast-conform FOLDER "${PROJECT_BINARY_DIR}"
  SOURCES ${sources}
  USES conform_supervisor conform_doctor conform_loading)
target_compile_definitions(clblast-conform PRIVATE CONFORM_VERSION="${PROJECT_VERSION}")
add_dependencies(clblast-conform conform_reproducer conform_worker)
add_executable(CLBlastConform::clblast-conform ALIAS clblast-conform)
