conform_library(protocol SOURCES outcome.c scenario_row.c USES conform_host)
