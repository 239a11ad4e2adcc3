conform_library(routines
  SOURCES blas_case.c blas_words.c case_parse.c case_text.c compaction.c footprint.c function.c
    precision.c routine.c rows.c shapes.c sharing.c storage.c work.c
  USES conform_support m)
