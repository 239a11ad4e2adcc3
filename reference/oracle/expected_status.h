/* The statuses with which CLBlast may refuse an invalid call. */
#pragma once

#include "blas_case.h"

/* No status is positive, so this can stand for any but success. */
enum { ANY_REFUSAL = 1 };

/* Fills one or two of three zeroed places, the usual status first. */
void expected_statuses(const blas_case *call, int *statuses);
