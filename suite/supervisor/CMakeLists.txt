file(GLOB sources CONFIGURE_DEPENDS *.c)
conform_library(supervisor
  SOURCES ${sources}
  USES conform_plan conform_reports)
target_compile_definitions(conform_supervisor PRIVATE
  CONFORM_VERSION="${PROJECT_VERSION}" CONFORM_JAVA_HOME="${CONFORM_JAVA_HOME}")
