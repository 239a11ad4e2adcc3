file(GLOB sources CONFIGURE_DEPENDS *.c)
conform_library(plan
  SOURCES ${sources}
  USES conform_routines conform_protocol conform_reports conform_system PkgConfig::LIBYAML)
