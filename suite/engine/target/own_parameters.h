/* Asks the library which kernel parameters it picks for a device. Nothing is compiled for that. */
#pragma once

#include "device_parameters.h"
#include "target.h"

/* The worker that is asked. It is started if there is none, and left running: CLBlast takes
   milliseconds for each look into its database, which that worker's cases are then spared. If
   the library has printed meanwhile, the worker is ended, so that a case shows that. */
typedef struct {
    worker_settings settings;
    child **worker;
} own_worker;

/* Those of the kernels that `tests` run, or of all if that is NULL. Those that the library does not
   show stay unknown: if it crashes or hangs here, the tests of that routine will say so. `source`
   is set to "tuned" or "defaults", or to NULL if that is unknown. */
device_parameters *own_parameters_ask_of(own_worker asked, double timeout, const GPtrArray *tests,
                                         const char **source);

/* All of them, from a worker of their own. */
device_parameters *own_parameters_ask(const worker_settings *settings, double timeout);

/* For the function of each test, a text that is the same for two emulated devices only if the
   library gives the driver the same source for both. */
GHashTable *own_programs_ask(own_worker asked, const target *tested, const GPtrArray *tests);
