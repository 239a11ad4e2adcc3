if(NOT CONFORM_SYSTEM STREQUAL "linux")
  conform_library(watch SOURCES unavailable.c USES conform_engine)
  return()
endif()

conform_library(watch
  SOURCES agents.c as_device.c follow_up.c hooked_functions.c lookalikes.c no_calls.c no_start.c
    own_overrides.c processes.c program_end.c refusals.c watch.c watch_report.c watched_calls.c
  USES conform_seen_calls conform_engine)
add_dependencies(conform_watch conform_agent)
target_compile_definitions(conform_watch PRIVATE CONFORM_VERSION="${PROJECT_VERSION}")
