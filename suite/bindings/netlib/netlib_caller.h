/* What this binding's scenarios need of its caller. */
#pragma once

#include "caller.h"

/* A function of the library under test itself, and of no BLAS that it needs; or NULL. */
void *netlib_entry(const char *symbol);
