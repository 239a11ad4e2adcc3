include("${PROJECT_SOURCE_DIR}/cmake/Embed.cmake")
conform_executable(conform_reproducer FOLDER "${CONFORM_HOME}"
  SOURCES main.c program.c source.c source_call.c source_operands.c template.c
  USES conform_bindings conform_oracle)
set_target_properties(conform_reproducer PROPERTIES OUTPUT_NAME reproducer)
target_include_directories(conform_reproducer PRIVATE .)
conform_embed(conform_reproducer parts_in_c.h buffers.c.in checks.c.in main.c.in)
