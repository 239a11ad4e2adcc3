include("${PROJECT_SOURCE_DIR}/cmake/Embed.cmake")
conform_library(workaround
  SOURCES cures.c device_rows.c file_comment.c restoring.c set_checks.c set_timing.c source_file.c
    workaround.c
  USES conform_bench conform_remedies conform_template)
conform_embed(conform_workaround workaround_templates.h
  workarounds.c.in workarounds.java.in workarounds.py.in)
target_compile_definitions(conform_workaround PRIVATE CONFORM_VERSION="${PROJECT_VERSION}")
