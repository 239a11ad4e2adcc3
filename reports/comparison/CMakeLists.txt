conform_library(comparison
  SOURCES change.c change_groups.c change_rules.c comparison.c comparison_report.c failure_rules.c
    suite_pair.c
  USES conform_report_model)
