/* The worker's answers about the machine and about what it has loaded. */
#pragma once

#include "caller.h"

/* The platforms and devices in the request's "avoid" are listed as broken, and not asked anything.
 */
json_t *describe_devices(const json_t *request);

/* The "library", its "core" and its "header", the functions that are "declared_differently" there,
   and what the binding adds. */
json_t *describe_loaded(const binding_caller *via);
