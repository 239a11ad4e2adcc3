/* The references that OpenBLAS computes. On real numbers a Hermitian routine is its symmetric twin.
 */
#pragma once

#include "references.h"

/* The routine as OpenBLAS has it in every precision but half, for timing; or NULL. */
reference_function *openblas_routine(const reference *self);
