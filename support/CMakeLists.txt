conform_library(support SOURCES fail.c names.c version.c USES PkgConfig::GLIB)
