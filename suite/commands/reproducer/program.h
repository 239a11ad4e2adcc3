/* A standalone program that makes one call and judges it. Everything comes from the routine's row
   and the oracle, so a new routine needs nothing here. */
#pragma once

#include "binding.h"

enum { PROGRAM_MOST_ELEMENTS = 200000 };

/* `device` is the P:D that the program uses unless it is given another. If `preprocessed`, a
   program in C or C++ has CLBlast run its kernel preprocessor, as for Arm's GPUs. Fails for a case
   that is too large, or that the language cannot express. */
char *program_for(const blas_case *call, binding_id through, const char *device, bool preprocessed,
                  GError **error);
