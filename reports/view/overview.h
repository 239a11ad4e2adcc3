/* What a report, or a comparison of two, comes to. The console and the page both show this. */
#pragma once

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
