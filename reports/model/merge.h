/* Joins the reports of the shards of one run. */
#pragma once

#include "report.h"

/* How the id of the test that stands for a missing shard begins. */
#define MERGE_MISSING_PREFIX "merge.all.shard_"

/* `shards` is an array of report, whose results are moved out; `names` are their files. Shards that
   are duplicate or of different runs are an error that lists them all. A missing shard becomes a
   test that did not run, so that the joined report is red. */
report *merge_shards(const GPtrArray *shards, const char *const *names, GError **error);

/* The properties and the records of defects of a run, from those of its shards' suites. */
void merge_properties(suite_result *joined, const GPtrArray *parts);
