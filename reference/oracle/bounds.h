/* How far rounding can move a result. docs/method.md derives the bounds. */
#pragma once

#include "problem.h"

/* The relative error that `depth` roundings of size `unit` can build up: nu / (1 - nu). */
double bounds_gamma(double depth, double unit);

/* The largest relative error of one operation on the device. */
double bounds_unit(const precision *type, arithmetic device);

/* Gives each output its `tolerance`, from the inputs and `expected`, unless it has one. That costs
 * as much as the reference, and a result that is exactly right needs none. */
void bounds_set_tolerances(problem *self);
