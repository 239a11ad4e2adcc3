/* What changed between two reports. docs/reports.md states the rules. */
#pragma once

#include "change.h"

/* "regression", "now_skipped" and so on; and the same as headings. */
extern const char *const change_words[], *const change_titles[];

/* A known defect that the library of one run has, and that of the other has not. */
typedef struct {
    const suite_result *suite;   /* of the later run */
    const defect_record *record; /* from the run that has it */
    bool only_now;
} defect_change;

/* It points into both reports, which must outlive it. */
typedef struct {
    const report *before, *after;
    GPtrArray *changes;     /* change: one for each test of each device */
    GPtrArray *differences; /* sentences on how the two runs differ, apart from the library */
    GArray *defects; /* defect_change: for each device the new ones, then those that are gone */
    unsigned counts[CHANGE_COUNT];
} comparison;

/* `before` may be NULL, for a run on its own. */
comparison *comparison_new(const report *before, const report *after);
void comparison_free(comparison *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(comparison, comparison_free)

/* Fails unless some test ran, since nothing could regress from such a report. */
bool comparison_check_baseline(const report *before, const char *name, GError **error);

/* For a run that was asked for other tests than the baseline was: drops those that it leaves out.
   A missing shard stays, since it may have held any test. Returns how many. */
unsigned comparison_narrow_baseline(report *before, const report *planned);

/* Whether the test is a reason for status 1: it is red and has no baseline, it got worse, or it is
   red in a way that no baseline excuses. */
bool comparison_blames(const comparison *self, const change *test);

/* A report in which exactly those tests fail. */
report *comparison_as_report(const comparison *self);

/* The version and file of the library that a report is about. */
char *comparison_library(const report *side);

/* Changes grouped by cause, so that one bug reads as one finding. */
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
