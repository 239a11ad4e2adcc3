/* What changed between two reports. docs/reports.md states the rules. */
#pragma once

#include "report.h"

/* The gravest first. */
typedef enum {
    CHANGE_REGRESSION,
    CHANGE_VANISHED,
    CHANGE_NOW_SKIPPED, /* or not reached before the run ended */
    CHANGE_NEW_FAILURE, /* with no earlier result to compare with */
    CHANGE_LESS_ACCURATE,
    CHANGE_STILL_FAILING,
    CHANGE_FIXED,
    CHANGE_APPEARED,
    CHANGE_NONE,
    CHANGE_COUNT,
} change_kind;

/* "regression", "now_skipped" and so on; and the same as headings. */
extern const char *const change_words[], *const change_titles[];

typedef struct {
    change_kind kind;
    const suite_result *suite;
    /* One of the two may be NULL. */
    const test_result *before, *after;
    /* The same for changes with one cause; interned, and NULL if no cause is known. */
    const char *cause;
    /* The test of the suite in which that cause was shrunk, if any. */
    const test_result *shrunk;
} change;

/* It points into both reports, which must outlive it. */
typedef struct {
    const report *before, *after;
    GPtrArray *changes;     /* change: one for each test of each device */
    GPtrArray *differences; /* sentences on how the two runs differ, apart from the library */
    unsigned counts[CHANGE_COUNT];
} comparison;

/* `before` may be NULL, for a run on its own. */
comparison *comparison_new(const report *before, const report *after);
void comparison_free(comparison *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(comparison, comparison_free)

/* Fails unless some test ran, since nothing could regress from such a report. */
bool comparison_check_baseline(const report *before, const char *name, GError **error);

/* For a run that was asked for other tests than the baseline was: drops those that it leaves out.
   Returns how many. */
unsigned comparison_narrow_baseline(report *before, const report *planned);

static inline bool change_is_red(change_kind kind) {
    return kind <= CHANGE_NOW_SKIPPED;
}

static inline const test_result *change_test(const change *self) {
    return self->after ? self->after : self->before;
}

/* 1 for a regression or lost coverage, else 0. */
int comparison_exit_status(const comparison *self);
