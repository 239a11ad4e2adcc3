conform_library(judging
  SOURCES device_run.c excuses.c findings.c hazards.c layers.c ledger.c memory_budget.c other_devices.c outcome_store.c session.c test_run.c
    kernel_log.c remedy_trial.c scouting.c triage.c tuning_harm.c
  USES conform_remedies conform_target)
