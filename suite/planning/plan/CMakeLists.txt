conform_library(plan SOURCES case_file.c plan.c plan_names.c plan_speed.c shard.c USES conform_cases conform_protocol)
