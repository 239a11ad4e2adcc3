conform_library(loading SOURCES loading.c USES conform_supervisor)
