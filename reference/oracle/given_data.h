/* Problems on an application's data, which nobody has sized for a verdict. */
#pragma once

#include "problem.h"

/* CLBlast's searches start from 1e37, in every precision. */
#define BEYOND_SEARCHES 1e37

typedef struct {
    /* The kind of generated data that brings out the same defects. */
    data_kind kind;
    /* An operand or scalar in which the call reads NaN or an infinity, or NULL. */
    const char *not_finite;
    /* Why no result can be judged, or NULL. */
    const char *obstacle;
} given_facts;

/* `buffers` has each operand as the device had it. Nothing is asked of a result that a number which
   is not finite reaches. NULL if there is an obstacle. */
problem *given_data_problem(const blas_case *call, arithmetic device, const void *const *buffers,
                            given_facts *facts);

/* Whether a result in the `images` has overflowed where the data lets it. */
bool given_data_overflowed(const problem *self, unsigned char *const *images);
