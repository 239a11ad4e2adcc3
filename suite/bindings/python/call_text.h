/* A call as its author would write it in Python. The worker runs this text, and a standalone
   program contains it. */
#pragma once

#include "blas_case.h"

/* Statements that leave pyclblast's result in `event`. They use the modules numpy and pyclblast,
   pyopencl's class Array, the `queue`, and for each operand a flat Array of its whole buffer, named
   like the operand with "_flat" after it, whose dtype is python_dtype's. */
char *python_call_text(const blas_case *call);

/* The statement that overrides `count` parameters on the `device`. */
char *python_override_text(const char *kernel, size_t precision_code, const char *const *names,
                           const size_t *values, size_t count);
