/* One call of a function of BLAS, with the types that follow from its row. For Linux only. */
#pragma once

#include "blas_api.h"
#include "caller.h"

/* `entry` is the function, and `values` are those of the C API, with arrays for buffers. A call of
   xerbla gives the status CLBlastInvalidValue. If it `may_throw`, catching.h must be prepared;
   otherwise xerbla ends the call. */
call_result foreign_call(void *entry, const blas_dialect *dialect, bool may_throw,
                         const function *called, const call_value *values);
