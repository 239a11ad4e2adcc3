conform_library(support SOURCES fail.c folder.c names.c text_file.c version.c USES PkgConfig::GLIB)
