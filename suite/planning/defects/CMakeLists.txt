conform_library(defects SOURCES condition.c defect_devices.c defects.c defects_read.c
  USES conform_evidence conform_plan conform_report_model PkgConfig::LIBYAML)
