/* The known defects of a report, sorted as a reader is to meet them. */
#pragma once

#include "comparison.h"

/* The one that concerns the reader most comes first. A defect has the first that fits it. */
typedef enum {
    STANDING_ORDINARY,
    STANDING_EDGE,
    STANDING_OVERRIDDEN, /* seen, but only with other parameters than the device's own */
    STANDING_MINOR,
    STANDING_OPEN, /* an ordinary one that was neither seen nor ruled out */
    STANDING_GONE,
    STANDING_UNTRIED,
    STANDING_IMPOSSIBLE,
    STANDING_COUNT,
} defect_standing;

typedef struct {
    const char *name; /* in a page's address */
    const char *title;
    const char *phrase; /* after a number */
    const char *tone, *mark;
} standing_row;

extern const standing_row standings[STANDING_COUNT];

typedef struct {
    /* From the device that it concerns most, and of those the one with the shortest case. */
    const defect_record *record;
    const suite_result *suite;
    defect_standing standing;
    GPtrArray *seen_on; /* suite_result */
    GPtrArray *tests;   /* change: those of the later run in which it showed */
} shown_defect;

static inline bool standing_is_seen(defect_standing standing) {
    return standing <= STANDING_MINOR;
}

/* An array of shown_defect, without those that concern none of the routines that the user chose. */
GPtrArray *shown_defects_of(const comparison *shown);

/* Such as "seen here, in sgemv and dgemv" or "cannot happen with this device's parameters". */
char *defect_status_text(const defect_record *record);

/* Its summary, with the binding that it lies in unless that says so. */
char *defect_headline(const defect_record *record);

/* Names every function of a list with commas: "sdot, ddot", or if they are many "dot (S D)". */
char *functions_text(const char *list);
