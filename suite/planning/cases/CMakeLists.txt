conform_library(cases
  SOURCES budgets.c case_builder.c cases_arguments.c cases_buffers.c cases_contracts.c cases_data.c
    cases_events.c cases_host.c cases_kernels.c cases_numeric.c cases_placement.c cases_sizes.c cases_special.c cases_speed.c cases_tiles.c
    cases_tuning.c explorer.c random_case.c scalar_kinds.c shrink.c
  USES conform_bindings conform_tuning)
