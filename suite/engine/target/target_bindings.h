/* The two steps in which a target gets its bindings. */
#pragma once

#include "target.h"

/* Looks for the files of those that are selected. One that is named must be there. */
bool target_find_bindings(target *self, GError **error);

/* Has a worker open each of them, once the target has its devices. */
bool target_open_bindings(target *self, GError **error);
