/* What can be asked of results that meet an infinity or NaN, or that may overflow. */
#pragma once

#include "problem.h"

/* Gives each output its `demands` if any element needs one, and puts into `expected` the infinities
   whose sign is certain. The reference must have run. */
void demands_set(problem *self);

/* Says which results are not held to a value, and why; NULL if all are. */
char *demands_describe(const problem *self);
