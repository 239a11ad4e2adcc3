conform_library(bench SOURCES bench.c samples.c speed_cause.c speed_test.c USES conform_engine)
