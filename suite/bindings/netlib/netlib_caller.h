/* What this binding's scenarios need of its caller. */
#pragma once

#include "caller.h"

/* A function of the library under test itself, and of no BLAS that it needs; or NULL. */
void *netlib_entry(const char *symbol);

/* One call of a cblas_ function, with the types that follow from its row. `entry` is the function,
   and `values` are those of the C API, with arrays for buffers. A call of cblas_xerbla gives the
   status CLBlastInvalidValue. */
call_result netlib_call(void *entry, const function *called, const call_value *values);
