conform_library(evidence SOURCES case_facts.c cures.c evidence.c tiled_gemm.c USES conform_tuning conform_protocol conform_report_model)
