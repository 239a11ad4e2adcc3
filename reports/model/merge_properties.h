/* The properties and the records of defects of a run, from those of its shards. */
#pragma once

#include "report.h"

/* `parts` is an array of suite_result. */
void merge_properties(suite_result *joined, const GPtrArray *parts);
