conform_library(libraries SOURCES libraries.c USES conform_support)
