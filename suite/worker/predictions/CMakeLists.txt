conform_library(predictions SOURCES other_calls.c positions.c some_results.c weighing.c
  USES conform_evidence conform_oracle)
