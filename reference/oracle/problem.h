/* A case with its data, its right answer, and how far from that a result may be. */
#pragma once

#include "references.h"
#include "storage.h"

/* What OpenCL lets a device do in one precision, and this one does. */
typedef struct {
    bool flushes_denormals;
    bool rounds_to_zero;
} arithmetic;

typedef struct {
    storage storage;
    size_t element_size;
    /* Indexed like the buffer, with a double for each component; what BLAS does not read is 0. */
    double *input;
    /* Outputs only. `tolerance` has one number for each element, and 0 demands an exact match. It
     * is NULL until bounds_set_tolerances. */
    double *expected, *tolerance;
    /* What the device gets: a guard region, the buffer's `storage.length` elements, another guard.
     */
    unsigned char *image;
    size_t guard_size, image_size; /* bytes */
} problem_operand;

typedef struct {
    blas_case call;
    const precision *precision;
    const reference *reference;
    arithmetic arithmetic;
    problem_operand operands[MAX_OPERANDS];
    size_t operand_count;
    bool has_tolerances;
} problem;

/* The data depends on the case's text alone. Guards are a multiple of `alignment` bytes. */
problem *problem_new(const blas_case *call, arithmetic device, size_t alignment);
void problem_free(problem *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(problem, problem_free)

/* Zeros for one operand's values. Some of OpenBLAS's kernels read a few steps past the last
   element, so there is room for that. */
double *problem_new_values(const problem_operand *operand, size_t components);

/* Whether the routine's definition says that it never reads this operand, given the scalars. */
bool problem_ignores(const problem *self, size_t operand);
