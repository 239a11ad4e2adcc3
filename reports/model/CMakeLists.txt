conform_library(report_model
  SOURCES binding_results.c defect_record.c merge.c merge_properties.c report.c speed_record.c
    tested_library.c wording.c
  USES conform_bindings m)
