conform_library(plan
  SOURCES case_builder.c cases_arguments.c cases_events.c cases_numeric.c cases_sizes.c cases_tuning.c condition.c
    defects.c defects_read.c kernels.c loading_scenarios.c plan.c scenarios.c shard.c shrink.c
    tuning_database.c
    tuning_files.c tuning_sets.c
  USES conform_routines conform_protocol conform_system PkgConfig::LIBYAML)
