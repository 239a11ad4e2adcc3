/* `replay --emit`. It needs no device and no library. */
#pragma once

#include "binding.h"
#include "options.h"

/* A standalone program for the case, in the binding's language, that takes the device P:D by
 * default. */
char *emit_text(binding_id through, const char *device_number, const blas_case *call,
                GError **error);

/* Prints a standalone program for the case. */
bool emit_program(const options *given, const blas_case *call, GError **error);
