conform_library(engine SOURCES bad_exits.c defect_trial.c describe_run.c exploring.c provenance.c run.c sweep.c
  USES conform_judging conform_console)
target_compile_definitions(conform_engine PRIVATE CONFORM_VERSION="${PROJECT_VERSION}")
