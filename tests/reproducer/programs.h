/* Emits, compiles and runs programs. */
#pragma once

#include "harness.h"

typedef enum { IN_C, IN_JAVA, IN_CXX, IN_PYTHON, IN_NETLIB } language;

/* What `replay --emit` prints; interned. */
const char *programs_emit(language which, const char *text);

/* Compiles a program for each case, with warnings as errors. Skips the test if the language is
   missing. Programs for the Netlib API are linked to OpenBLAS, as a CBLAS that is known to be
   right. */
void programs_build(language which, const char *const *cases);

/* Runs the program of a case that has been built. `variable` is NAME=VALUE or NULL. With a `fault`,
   the faulty routines are preloaded. */
finished *programs_run(language which, const char *text, const char *fault, const char *variable,
                       const char *device);
