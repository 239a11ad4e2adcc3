conform_library(view
  SOURCES asked_defects.c device_table.c facts.c overview.c shown_defects.c speed_verdict.c untested.c verdict.c
    watch_summary.c
  USES conform_comparison)
