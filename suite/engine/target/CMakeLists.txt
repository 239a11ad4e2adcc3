conform_library(target
  SOURCES emulation.c exposure.c kernel_sets.c other_loaders.c own_parameters.c replay_command.c target.c
    target_bindings.c
  USES conform_workers conform_defects)
