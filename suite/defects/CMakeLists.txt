conform_library(defects SOURCES condition.c defects.c defects_read.c
  USES conform_plan conform_reports PkgConfig::LIBYAML)
