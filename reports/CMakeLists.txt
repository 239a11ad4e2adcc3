conform_library(reports SOURCES console.c junit_write.c report.c
  USES conform_support PkgConfig::LIBXML2 m)
