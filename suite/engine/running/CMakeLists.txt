conform_library(engine SOURCES bad_exits.c changes.c defect_trial.c describe_run.c exploring.c picks.c
  picks_of_defects.c picks_of_report.c provenance.c run.c sweep.c
  USES conform_judging conform_console)
target_compile_definitions(conform_engine PRIVATE CONFORM_VERSION="${PROJECT_VERSION}")
