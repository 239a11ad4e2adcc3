/* Reduces a failing case, and says which of its arguments matter. */
#pragma once

#include "blas_case.h"

typedef struct {
    /* Runs a case, and says whether it fails in the same way. */
    bool (*fails)(const blas_case *call, void *context);
    void *context;
    /* How many more cases may be run, and how many of those may need other kernels built. */
    unsigned calls, builds;
} shrinker;

/* The smallest failing case found within the budget. `matters` gets a text such as "x_offset is not
   0 and layout is row", which is empty if nothing was seen to matter. */
blas_case shrink_case(shrinker *self, const blas_case *failing, char **matters);
