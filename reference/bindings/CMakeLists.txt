# Each binding's folder adds its row here.
conform_library(bindings SOURCES binding.c blas_api.c USES conform_libraries conform_routines)
