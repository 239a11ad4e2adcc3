conform_library(console
  SOURCES console.c console_bindings.c console_comparison.c console_defects.c console_devices.c
    console_coverage.c console_progress.c console_speed.c console_text.c console_watched.c
  USES conform_view conform_host)
