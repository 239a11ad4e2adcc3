/* The right answer of each routine, computed in double precision. */
#pragma once

#include "blas_case.h"
#include "twister.h"

/* One item of a call. The operands are in the row's order, and begin at their offsets. */
typedef struct {
    const size_t *setting;
    size_t components;
    /* Set when the operands hold magnitudes, so that no term may be subtracted. */
    bool magnitudes;
    /* The operands point to floats. Only what openblas_routine gives allows that. */
    bool single;
    double complex alpha, beta;
    double *operand[MAX_OPERANDS];
    int step[MAX_OPERANDS];
    const blas_case *call;
} operation;

typedef void reference_function(const operation *);

/* How the result is judged; docs/method.md derives each rule. */
typedef enum {
    RULE_SUM,      /* sums of products: the same operation on magnitudes scales the bound */
    RULE_NORM,     /* a square root of a sum of squares */
    RULE_SOLVE,    /* the residual, which `multiply` gives */
    RULE_POSITION, /* any index whose `rank` ties with the highest */
    RULE_ROTATION, /* a few operations on a few numbers: a relative bound */
} judging_rule;

typedef struct {
    const char *family;
    reference_function *compute;
    /* How many operands are multiplied in one term. */
    int factors;
    judging_rule rule;
    reference_function *multiply;
    double (*rank)(double complex);
    /* Moves generated inputs into the routine's domain. */
    void (*constrain)(const operation *, twister *);
    /* The scalars are cosine and sine, so that a zero leaves nothing unread. */
    bool rotates;
    /* OpenBLAS has no such routine, or not for every precision. */
    bool extension;
} reference;

/* The row with our own loops, which some of CLBlast's extensions lack; and the row in which
   OpenBLAS computes what it can. NULL if the table lacks the family. */
const reference *reference_plain(const function *called);
const reference *reference_for(const function *called);

/* Turns the first into the second. A program links openblas.c or without_openblas.c for this. */
void reference_accelerate(reference *row);

/* One item of the call. `values` are whole buffers, offsets included. */
operation reference_operation(const blas_case *call, double *const *values, bool magnitudes,
                              size_t item);

/* Runs `compute` on each item. */
void reference_apply(reference_function *compute, const blas_case *call, double *const *values,
                     bool magnitudes);
