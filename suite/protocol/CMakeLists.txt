conform_library(protocol SOURCES channel.c outcome.c USES conform_support PkgConfig::JANSSON)
