conform_library(routines
  SOURCES blas_case.c case_parse.c case_text.c function.c precision.c routine.c rows.c shapes.c storage.c
  USES conform_support m)
