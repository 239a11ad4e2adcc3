/* Asks the library which kernel parameters it picks for a device. Nothing is compiled for that. */
#pragma once

#include "device_parameters.h"
#include "target.h"

/* Those that the library does not show stay unknown: if it crashes or hangs here, the tests of that
   routine will say so. `source` is set to "tuned" or "defaults", or to NULL if that is unknown. */
device_parameters *own_parameters_ask(const worker_settings *settings, double timeout,
                                      const char **source);

/* For the function of each test, a text that is the same for two emulated devices only if the
   library gives the driver the same source for both. */
GHashTable *own_programs_ask(const worker_settings *settings, const target *tested,
                             const GPtrArray *tests);
