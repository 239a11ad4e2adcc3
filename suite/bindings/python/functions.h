/* How pyclblast's functions and their keywords follow from the rows of the C API. */
#pragma once

#include "blas_case.h"

/* Whether pyclblast is meant to have this function. */
bool python_offers(const function *called);

/* "gemm", "axpyBatched", "override_parameters"; interned. One serves every precision. */
const char *python_function(const function *called);

/* The keyword for an argument, such as "a_transp", "x" or "x_offset"; interned. NULL for the
   layout, the event and the length of a listed batch, which pyclblast does not take. An option is
   True for any but its first value. */
const char *python_keyword(const function *called, const argument *which);

/* numpy's name for the element type of an operand in the usual call. */
const char *python_dtype(const function *called, size_t operand);

/* 1 or 2: how many dimensions the operand's array has in this call. */
size_t python_dimensions(const blas_case *call, size_t operand);

/* A call as its author would write it, which the worker runs and a standalone program contains:
   statements that leave pyclblast's result in `event`. They use the modules numpy and pyclblast,
   pyopencl's class Array, the `queue`, and for each operand a flat Array of its whole buffer, named
   like the operand with "_flat" after it, whose dtype is python_dtype's. */
char *python_call_text(const blas_case *call);

/* The statement that overrides `count` parameters on the `device`. */
char *python_override_text(const char *kernel, size_t precision_code, const char *const *names,
                           const size_t *values, size_t count);
