/* The folder in which a driver keeps compiled kernels. If it cannot write there it fails in ways
   that look like faults of CLBlast. */
#pragma once

#include "drivers.h"

/* Why the folder that the driver would take is unusable, as an interned sentence; else NULL. */
const char *kernel_cache_problem(const driver_profile *profile);

/* Whether the driver is installed, as far as its usual names tell. */
bool kernel_cache_is_needed(const driver_profile *profile);
