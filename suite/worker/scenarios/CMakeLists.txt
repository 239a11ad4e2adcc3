conform_library(scenarios
  SOURCES check_cache.c check_constants.c check_devices.c check_leaks.c check_overrides.c
    check_threads.c scenario.c scenario_devices.c
  USES conform_execution conform_cases)
target_compile_definitions(conform_scenarios PRIVATE CONFORM_CBLAS_HEADER="${CONFORM_CBLAS_HEADER}")
