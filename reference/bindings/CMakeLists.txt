# Each binding's folder adds its row here.
conform_library(bindings SOURCES binding.c USES conform_routines)
