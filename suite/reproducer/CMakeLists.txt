include("${PROJECT_SOURCE_DIR}/cmake/Embed.cmake")
conform_executable(conform_reproducer FOLDER "${CONFORM_HOME}"
  SOURCES main.c program.c source.c source_call.c source_operands.c template.c
  USES conform_bindings conform_oracle)
set_target_properties(conform_reproducer PROPERTIES OUTPUT_NAME reproducer)
conform_embed(conform_reproducer templates.h program.c.in program.java.in)
