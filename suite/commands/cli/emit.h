/* Standalone programs, which the installed `reproducer` writes. */
#pragma once

#include "device_run.h"
#include "options.h"

/* `device_number` is P:D. If `run` is of an emulated device, the program gets that device's
   parameters and its vendor's paths; it may be NULL. */
char *emit_text(binding_id through, const char *device_number, const blas_case *call,
                const device_run *run, GError **error);

/* Prints the program that --emit asks for. */
bool emit_program(const options *given, const blas_case *call, const device_run *run,
                  GError **error);
