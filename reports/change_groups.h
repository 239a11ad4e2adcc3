/* Changes grouped by cause, so that one bug reads as one finding. */
#pragma once

#include "comparison.h"

typedef struct {
    GPtrArray *members; /* change; at least one, all of one device */
    /* The test whose text explains the group: the one that was shrunk, else the first. */
    const test_result *speaker;
} change_group;

typedef bool change_filter(const change *, int wanted);

/* An array of change_group, of the changes that pass the filter, in order of appearance. */
GPtrArray *change_groups(const comparison *self, change_filter *filter, int wanted);

/* The usual filter. */
bool change_has_kind(const change *self, int kind);

/* Such as "70 tests: wrong values in Xamax". */
char *change_group_title(const change_group *self);

/* Such as "before: passed; now: failed", or the two errors where accuracy changed. */
char *change_describe(const change *self);
