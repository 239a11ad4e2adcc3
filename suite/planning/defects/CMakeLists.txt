conform_library(defects SOURCES case_facts.c condition.c defects.c defects_read.c
  USES conform_plan conform_report_model PkgConfig::LIBYAML)
