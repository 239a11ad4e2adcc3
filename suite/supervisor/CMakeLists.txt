# Each binding's folder adds its set-up here.
conform_library(supervisor
  SOURCES binding_setup.c defect_trial.c device.c device_run.c emulation.c exposure.c kernel_cache.c
    layers.c other_loaders.c
    memory_budget.c other_devices.c outcome_store.c own_parameters.c provenance.c replay_command.c
    run.c schedule.c session.c sweep.c target.c target_bindings.c test_run.c triage.c
    tuning_harm.c unmet.c worker_output.c worker_process.c
  USES conform_defects conform_drivers)
target_compile_definitions(conform_supervisor PRIVATE CONFORM_VERSION="${PROJECT_VERSION}")
