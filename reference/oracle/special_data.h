/* Zeros, ties and infinities, put among a problem's ordinary inputs. */
#pragma once

#include "problem.h"

/* Changes the `input` of the operands that get the case's special data, and sets `infinity`. */
void special_data_apply(problem *self, twister *random);

/* Gives inputs that overlap in a shared buffer the same values. `values` has each operand's. */
void special_data_unify(const problem *self, double *const *values);
