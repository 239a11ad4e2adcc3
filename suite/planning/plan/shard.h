/* Slices of a plan, for several machines. */
#pragma once

#include "plan.h"

/* Keeps slice `shard` of `count`, counted from 1. Slices have similar costs, and batches stay
 * whole. */
bool shard_keep(GPtrArray *tests, unsigned shard, unsigned count, GError **error);
