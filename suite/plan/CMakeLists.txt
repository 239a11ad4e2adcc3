conform_library(plan SOURCES plan.c plan_names.c shard.c USES conform_cases)
