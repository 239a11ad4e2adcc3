include("${PROJECT_SOURCE_DIR}/cmake/Embed.cmake")
conform_library(template SOURCES template.c USES conform_support)
conform_executable(conform_reproducer FOLDER "${CONFORM_HOME}"
  SOURCES main.c program.c source.c source_blas.c source_call.c source_operands.c
  USES conform_bindings conform_oracle conform_protocol conform_template)
set_target_properties(conform_reproducer PROPERTIES OUTPUT_NAME reproducer)
target_include_directories(conform_reproducer PRIVATE .)
conform_embed(conform_reproducer parts_in_c.h arrays.c.in buffers.c.in checks.c.in main.c.in run.c.in)
