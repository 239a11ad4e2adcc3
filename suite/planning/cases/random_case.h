/* Cases in which everything is drawn together. `tiles` is an array of tile_size, around whose
   multiples the sizes gather. */
#pragma once

#include "case_builder.h"

blas_case random_case_new(case_builder *self, const GArray *tiles);

/* The case with one or two of its sides drawn again, such as its sizes or its scalars and data. */
blas_case random_case_varied(case_builder *self, const GArray *tiles, blas_case call);

/* Adds it, now and then in one buffer or against guard pages, unless it is invalid or too large. */
void random_case_add(case_builder *self, blas_case call);
