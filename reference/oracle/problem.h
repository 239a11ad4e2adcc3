/* A case with its data, its right answer, and how far from that a result may be. */
#pragma once

#include "references.h"
#include "storage.h"

/* What OpenCL lets a device do in one precision, and this one does. */
typedef struct {
    bool flushes_denormals;
    bool rounds_to_zero;
    bool embedded;       /* the embedded profile, whose divisions and roots may be less accurate */
    bool lacks_infinity; /* and NaN, so that results with either are undefined */
    /* It is a host library's. Plain loops judge that, since it may be our reference's twin. */
    bool on_host;
} arithmetic;

/* What is asked of one element of a result, from the most to the least. */
typedef enum {
    DEMAND_VALUE,           /* it is within its bound of `expected`, or is that infinity */
    DEMAND_VALUE_IF_FINITE, /* the same, or else infinite or NaN */
    DEMAND_NOT_FINITE,
    DEMAND_NOTHING,
} result_demand;

typedef struct {
    /* As the host keeps it. */
    storage storage;
    /* For a compacted operand, where its image lies on the device; else NULL. See compaction.h. */
    GArray *stretches;
    size_t element_size;
    /* Indexed like the buffer, with a double for each component; what BLAS does not read is 0. A
       very large input has none once the reference has run; problem_magnitudes still works. */
    double *input;
    /* Outputs only. `tolerance` has one number for each element, and 0 demands an exact match. It
     * is NULL until bounds_set_tolerances. */
    double *expected, *tolerance;
    /* A result_demand for each element, or NULL if all are DEMAND_VALUE. */
    unsigned char *demands;
    /* What the device gets: a guard region, the buffer's `buffer_length` elements, another guard.
       Operands that share a buffer have the image of their `owner`; any other is its own owner. */
    unsigned char *image;
    size_t owner, buffer_length;
    size_t guard_size, image_size; /* bytes */
} problem_operand;

/* The one infinite number among the inputs, for which `input` holds a finite stand-in. */
typedef struct {
    double value; /* 0 if there is none */
    size_t operand, part;
    storage_cursor at;
} infinite_input;

typedef struct {
    blas_case call;
    /* What the reference computes: the call compacted, with 1 for a scalar that is not finite. */
    blas_case on_host;
    const precision *precision;
    const reference *reference;
    arithmetic arithmetic;
    problem_operand operands[MAX_OPERANDS];
    size_t operand_count;
    infinite_input infinity;
    double underflow_growth; /* see scaling.h */
    bool has_tolerances;
    bool may_round;      /* even a sum that could be exact has the usual bound */
    bool sums_in_single; /* its bound is the usual one, whatever the routine promises */
    bool deferred;       /* its `expected` waits for problem_settle */
} problem;

/* The data depends on the case's text alone. Guards are a multiple of `alignment` bytes. */
problem *problem_new(const blas_case *call, arithmetic device, size_t alignment);
/* The same, but the answer to a large product of whole numbers is left for problem_settle, which
   gets the images after the call. It takes them for right if a random projection agrees, and
   otherwise computes the answer. */
problem *problem_new_deferred(const blas_case *call, arithmetic device, size_t alignment);
void problem_settle(problem *self, unsigned char *const *images);

/* The same data without a right answer, so that it cannot be judged. */
problem *problem_new_unsolved(const blas_case *call, arithmetic device, size_t alignment);
/* Only the sizes of its buffers, with no images. */
problem *problem_new_blank(const blas_case *call, arithmetic device, size_t alignment);
void problem_free(problem *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(problem, problem_free)

/* The steps of problem_new for other data: the inputs start as zeros, and are filled in between. */
problem *problem_begin(const blas_case *call, arithmetic device);
void problem_solve(problem *self, size_t alignment);
/* The second half of problem_solve, for a problem that has its images. */
void problem_compute_expected(problem *self);

/* Zeros for one operand's values. Some of OpenBLAS's kernels read a few steps past the last
   element, so there is room for that. */
double *problem_new_values(const problem_operand *operand, size_t components);

/* |re| + |im| of each element of `values`, which are laid out like the operand. For NULL, those of
   the operand's inputs. */
double *problem_magnitudes(const problem *self, size_t operand, const double *values);

/* Whether the routine's definition says that it never reads this operand, given the scalars. */
bool problem_ignores(const problem *self, size_t operand);
