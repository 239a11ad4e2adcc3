conform_executable(conform_generate_calls SOURCES generate_calls.c USES conform_routines conform_formats)
target_sources(conform_reproducer PRIVATE language.c)
conform_embed(conform_reproducer head_in_c.h head.c.in)
conform_generated(conform_worker_core direct_calls.c conform_generate_calls
  "${CONFORM_CLBLAST_INCLUDE_DIR}/clblast_c.h")

target_sources(conform_bindings PRIVATE row.c)
target_sources(conform_workers PRIVATE setup.c)
target_sources(conform_worker_core PRIVATE caller.c checks.c convention.c)
target_include_directories(conform_worker_core PRIVATE .)
