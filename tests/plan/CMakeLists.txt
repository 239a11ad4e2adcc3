conform_library(test_plans SOURCES plans.c USES conform_defects conform_test_cases)

foreach(topic IN ITEMS cases defects selection shrink tiles tuning_sets)
  conform_test(plan_${topic} SOURCES test_${topic}.c USES conform_test_plans
    DEFINES CLBLAST_HEADER="${CONFORM_CLBLAST_INCLUDE_DIR}/clblast_c.h")
endforeach()
