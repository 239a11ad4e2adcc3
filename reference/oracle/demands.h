/* What can be asked of results that meet an infinity or NaN, or that may overflow. */
#pragma once

#include "problem.h"

/* Gives each output its `demands` if any element needs one, and puts into `expected` the infinities
   whose sign is certain. The reference must have run. */
void demands_set(problem *self);

/* What demands_set does where the scalars are large. */
void demands_allow_overflow(problem *self);

/* Asks no more than that of one element. False if no more was asked before. */
bool demands_lower(problem_operand *output, size_t index, result_demand wanted);

/* Runs the call on `values`, which have one real number for each element, and lowers the demand on
   each result that is not below the limit. Returns how many changed. */
size_t demands_lower_beyond(problem *self, const blas_case *call, double *const *values,
                            double limit, result_demand wanted);

/* Whether a NaN among the inputs may reach any result. A library may multiply the zeros outside a
   triangle or a band, or around an image, like any other. */
bool demands_spread_anywhere(const problem *self);

/* Lowers the demand on each result that a NaN or an infinity reaches, whatever the scalars. These
   are looked for in the `buffers` of the operands that have a bit in `read`. Returns how many
   changed. */
size_t demands_follow_non_finite(problem *self, const void *const *buffers, unsigned read,
                                 result_demand wanted);

/* Says which results are not held to a value, and why; NULL if all are. */
char *demands_describe(const problem *self);
