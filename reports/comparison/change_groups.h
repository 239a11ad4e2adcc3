/* Changes grouped by cause, so that one bug reads as one finding. */
#pragma once

#include "comparison.h"

typedef struct {
    GPtrArray *members; /* change; at least one, all of one device */
    /* Its name, or NULL; and the same if that is the id of a known defect, else NULL. */
    const char *cause, *defect;
    /* The text and commands of this cause alone, from a member whose case was shrunk if any was. */
    const test_result *speaker;
} change_group;

typedef bool change_filter(const change *, int wanted);

/* An array of change_group, of the changes that pass the filter, in order of appearance. A
   change with several causes is a member of the group of each. */
GPtrArray *change_groups(const comparison *self, change_filter *filter, int wanted);

/* The usual filter. */
bool change_has_kind(const change *self, int kind);

/* Such as "70 tests: wrong values in Xamax". */
char *change_group_title(const change_group *self);

/* Such as "before: passed; now: failed", or the two errors where accuracy changed. */
char *change_describe(const change *self);
