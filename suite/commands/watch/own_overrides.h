/* CLBlastOverrideParameters takes any numbers, and a kernel works only with some. */
#pragma once

#include "blas_case.h"

/* A clause on the first of the call's overrides that its kernel cannot work with, or NULL. */
char *own_overrides_fault(const blas_case *call);
