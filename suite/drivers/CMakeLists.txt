conform_library(drivers SOURCES drivers.c USES conform_protocol)
