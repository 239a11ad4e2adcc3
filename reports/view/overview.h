/* What a report, or a comparison of two, comes to. The console and the page both show this. */
#pragma once

#include "report.h"
#include "shown_defects.h"

enum { EXIT_GREEN = 0, EXIT_RED = 1, EXIT_CANNOT = 2 };

/* It points into the reports, which must outlive it. */
typedef struct {
    comparison *shown;
    /* The exit status; a sentence that begins with a word such as PASSED; and "bad", "warn" or
       "good". */
    int status;
    char *verdict;
    const char *tone;
    GPtrArray *defects; /* shown_defect */
    unsigned of_standing[STANDING_COUNT];
    /* property: the value says what was not tested, and the name is a page's filter for those
       tests, or "". */
    GPtrArray *untested;
    /* Sentences, each once: what a reader must not miss, the gravest last; and lesser remarks. */
    GPtrArray *warnings, *notes;
    char *next; /* what to run next and why, or NULL */
} overview;

/* `before` is NULL for a report on its own. */
overview *overview_new(const report *before, const report *after);
void overview_free(overview *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(overview, overview_free)

/* The parts of overview_new. The first sets the status, the verdict and the tone. */
void verdict_decide(overview *self);
GPtrArray *untested_of(const overview *self);

/* The kernels that were built and never launched, with commas; or NULL. */
char *untested_kernels(const report *now);

/* What a report of `bench` comes to. */
typedef struct {
    unsigned of[SPEED_CHANGE_COUNT], timed;
    /* Over the calls in which the two sides did something different. */
    unsigned at_threshold; /* of the undecided ones */
    unsigned differing;
    double log_ratios;
} speed_counts;

speed_counts speed_count(const report *self);

/* A sentence on whether the user's tuning is faster. */
void speed_append_tuning(GString *text, speed_counts counts);

/* Sentences on the device's ceilings and its tuning, each a string of the array. */
GPtrArray *speed_remarks(const suite_result *suite);

/* The counts of all the records of a report of `watch` together; it owns nothing. */
call_record watch_totals(const suite_result *suite);

/* The tests that have a record, in an array that does not own them, the most time first. */
GPtrArray *watch_tests_by_time(const suite_result *suite);

/* The record's share of all the time, such as "12.5%"; "-" if it has only compiled. Interned. */
const char *watch_share(const call_record *record, const call_record *total);

/* A sentence on the time that those shares leave out, or NULL; interned. */
const char *watch_compiling(const call_record *total);

/* "right", "WRONG" and so on. */
const char *watch_state(const test_result *test);

/* Appends who went wrong, and returns true. */
bool watch_append_faults(GString *text, const suite_result *suite);

/* Appends sentences on how many calls were checked, and on what was not seen. */
void watch_append_extent(GString *text, const suite_result *suite);
