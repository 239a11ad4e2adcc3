/* `replay --emit`. It needs no device and no library. */
#pragma once

#include "options.h"

/* Prints a standalone program for the case. */
bool emit_program(const options *given, const blas_case *call, GError **error);
