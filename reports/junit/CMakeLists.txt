conform_library(junit SOURCES junit_json.c junit_read.c junit_write.c migration.c
  USES conform_report_model conform_host PkgConfig::LIBXML2)
