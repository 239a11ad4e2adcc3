/* The input values of a problem. */
#pragma once

#include "problem.h"

/* Fills each operand's `input`, which starts as zeros. */
void data_generate(problem *self);

/* Whether every input and scalar is a whole number. */
bool data_is_integral(const problem *self);
