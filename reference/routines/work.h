/* How much a call does, as the measure of its speed. */
#pragma once

#include "blas_case.h"

/* Whether it uses each element many times, so that arithmetic limits it and not memory. */
bool work_is_arithmetic(const function *called);

/* Two real operations for each product that is summed, and eight for a complex one. */
double work_flops(const blas_case *call);

/* Each element that it refers to, once if it is read and once more if it is written. */
double work_bytes(const blas_case *call);
