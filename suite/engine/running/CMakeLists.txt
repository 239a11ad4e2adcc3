conform_library(engine
  SOURCES defect_trial.c provenance.c run.c schedule.c sweep.c unmet.c
  USES conform_judging)
target_compile_definitions(conform_engine PRIVATE CONFORM_VERSION="${PROJECT_VERSION}")
