/* BLAS in plain loops, which judge a host library. Where a sum is not exact, it is formed in a
   wider type than the call's. */
#pragma once

#include "references.h"

reference_function plain_rotg, plain_rotmg, plain_rot, plain_rotm, plain_swap, plain_scal,
    plain_copy, plain_axpy, plain_dotu, plain_dotc, plain_asum, plain_amax;

/* Each serves all the routines of its form, whatever their storage: a matrix times a vector or a
   matrix; the same with the inverse of a triangle; and the updates by outer products. */
reference_function plain_product, plain_solve, plain_update, plain_gerc;

/* Whether `result`, which is laid out like the output and begins at its offset, is what a level-3
   product of whole numbers makes of `op`. Both sides are multiplied by random vectors, without
   rounding, so a wrong result passes with a chance below 2^-24. False also if that cannot be told.
 */
bool plain_projection_agrees(const operation *op, double *result, twister *random);
