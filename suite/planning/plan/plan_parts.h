/* The steps that the plans of `run` and `bench` take once they have their tests. */
#pragma once

#include "plan.h"

/* Whether the glob matches the id of any of the tests. */
bool plan_has_match(const GPtrArray *tests, const char *pattern);

/* Fails, with the tier that has it or the nearest id, unless each id or glob of the selection
   matches one of `tests` or a test of its tier that only another option leaves out. */
bool plan_check_ids(const selection *chosen, const GPtrArray *tests, GError **error);

/* Keeps slice `shard` of `count`, counted from 1. Slices have similar costs, and batches stay
 * whole. */
bool shard_keep(GPtrArray *tests, unsigned shard, unsigned count, GError **error);
