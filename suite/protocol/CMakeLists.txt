conform_library(protocol SOURCES drivers.c outcome.c USES conform_bindings conform_host)
