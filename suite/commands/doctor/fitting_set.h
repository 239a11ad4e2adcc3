/* Kernel parameters that stay near a given set, and within a device's limits. */
#pragma once

#include "tuning_sets.h"

/* Halves values of `set`, which has a precision, until it fits and still meets the constraints of
   CLBlast's tuner. False if that cannot be done. */
bool fitting_set_shrink(tuning_set *set, size_t most_work_items, size_t local_memory);
