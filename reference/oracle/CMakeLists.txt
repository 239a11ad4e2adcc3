conform_library(oracle
  SOURCES bounds.c data.c element.c extensions.c judge.c openblas.c problem.c references.c
    refusals.c
  USES conform_routines PkgConfig::OPENBLAS conform_opencl_headers)
