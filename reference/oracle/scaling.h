/* How large the operands of a problem are made, and what their sizes mean for the type's range. */
#pragma once

#include "problem.h"

/* Whether the operand is multiplied by alpha, and not only added to the result. */
bool scaling_is_factor(const problem *self, size_t operand);

/* Whether a scalar is so far from 1 that ordinary data would hide one of the terms of the result.
 */
bool scaling_has_extreme_scalar(const problem *self);

/* The power of two by which to scale an operand's data, whose numbers are below 2^`bits`, so that
   each term shows in the result: beside a denormal factor, or beside an extreme scalar. */
int scaling_exponent(const problem *self, size_t operand, int bits);

/* Whether some order of the operations could overflow on the problem's inputs. */
bool scaling_may_overflow(const problem *self);

/* The same for data that was not generated. */
bool scaling_sums_may_overflow(const problem *self);

/* The most by which the scalars and inputs enlarge a number that one operation lost to underflow.
 */
double scaling_underflow_growth(const problem *self);
