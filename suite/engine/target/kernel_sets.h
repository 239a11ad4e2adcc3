/* The kernel sets that --as-device has a host library use. Each is kept only if a worker has seen
   the library take it. */
#pragma once

#include "target.h"

/* As emulation_choose. With `all`, a baseline gets those of the candidate's that it has too. */
bool kernel_sets_choose(target *self, const target *candidate, GError **error);

/* The position in the target's `emulated` of the set with that name, which is added if need be. It
 * is negative, with an error, if the library or the processor lacks it. */
int kernel_sets_add(target *self, const char *name, GError **error);

/* The set that a suite runs with; NULL if the library does not tell. `as` may be NULL. */
const char *kernel_sets_in_use(const target *self, const emulated_device *as);

/* NAME=VALUE, if that or the user's environment chooses the set; else NULL. */
const char *kernel_sets_variable(const target *self, const emulated_device *as);
