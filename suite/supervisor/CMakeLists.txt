conform_library(supervisor
  SOURCES child.c device.c interrupt.c java.c memory_budget.c run.c schedule.c session.c target.c test_run.c triage.c
    worker_process.c workspace.c
  USES conform_plan conform_reports)
target_compile_definitions(conform_supervisor PRIVATE
  CONFORM_VERSION="${PROJECT_VERSION}" CONFORM_JAVA_HOME="${CONFORM_JAVA_HOME}")
