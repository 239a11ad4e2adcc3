/* One of the two interfaces of the host library that this process has loaded. */
#pragma once

#include "foreign_call.h"

typedef struct {
    blas_dialect dialect;
    void **entries; /* for each function of the whole table; NULL where the library has none */
    /* What the probes have shown: how a float and a complex number are returned, and that an
       invalid call comes to our xerbla. */
    bool floats_known, complex_known, reaches_xerbla;
} blas_interface;

/* Sets the prefix and suffix with which the library has the most functions. */
void affixes_find(blas_dialect *dialect);

/* Tiny calls that show how the library takes and returns numbers. The result is for the set-up of
   later workers. What is known before each call is the answer if that ends the process. */
json_t *probes_calibrate(blas_interface *self, const binding_caller *via);

/* Calls a function with every size `size`, and every scalar `scalar`, on copies of the first
   PROBE_NUMBERS of `numbers` in each operand that it reads. `result` gets the first number of its
   last output. False if the library lacks it or refuses. */
enum { PROBE_NUMBERS = 4 };
bool probes_call(const binding_caller *via, const char *name, int64_t size, double scalar,
                 const double *numbers, double *result);

/* Adds which library this is: its "kind", "release", "kernel_set" and the "set_numbers"; and in
 * "threads", what library_set_up_threads takes. */
void identity_describe(const blas_dialect *dialect, json_t *answer);
