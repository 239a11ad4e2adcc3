/* The properties of a run, from those of its shards. */
#pragma once

#include "report.h"

/* `parts` is an array of suite_result. A defect counts as gone only if no shard saw it. */
void merge_properties(suite_result *joined, const GPtrArray *parts);
