/* What a run learnt about one known defect on one device. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The gravest first. */
typedef enum {
    SEVERITY_ORDINARY, /* an ordinary, valid call gets a wrong answer or damages memory */
    SEVERITY_EDGE,     /* a valid call goes wrong on unusual data or sizes, or is refused */
    SEVERITY_MINOR,    /* all else: invalid calls, events, leaks, the loader, drivers */
    SEVERITY_COUNT,
} defect_severity;

/* "ordinary", "edge" and "minor", ending in NULL. */
extern const char *const severity_words[];

/* The one that concerns the user most comes first. */
typedef enum {
    DEFECT_SEEN,
    DEFECT_NOT_TRIED,
    DEFECT_NOT_SHOWN, /* though its cases ran */
    DEFECT_CANNOT_HAPPEN,
} defect_status;

/* "seen", "not_tried", "not_shown" and "cannot_happen", ending in NULL. */
extern const char *const defect_status_words[];

/* The cases that met a defect's condition, and those of them in which it showed. */
typedef struct {
    unsigned tried, shown;
} defect_count;

/* Every string is owned, and all but `id` may be NULL. */
typedef struct {
    char *id, *summary, *workaround, *upstream;
    /* "CLBlast" or a binding's product, and its first releases with and without the defect. NULL
       for the defect of a driver. */
    char *product, *since, *fixed;
    defect_severity severity;
    /* It makes some valid call return a wrong result. */
    bool wrong_answer;
    /* The user chose the routines, and it concerns none of their tests. */
    bool unselected;
    /* Timing decides whether it shows, so that its absence proves nothing. */
    bool intermittent;
    /* Its condition takes in cases that it leaves right, so only the same cases can show it gone.
     */
    bool partial;
    /* It uses memory that is not its own, so what one case makes of it may differ between runs. */
    bool undefined;
    /* No call meets its condition with the parameters and precisions that this device has. */
    bool impossible;
    /* With the device's own kernel parameters, and with others that the tuning group set. */
    defect_count own, overridden;
    /* The functions in which it showed with the device's own parameters: sorted, with commas. */
    char *routines;
    /* Those that its entry names; NULL if it names none, or that is not known. */
    char *concerns;
    /* The smallest case in which it was seen, and the command that repeats that. */
    char *smallest, *replay;
    /* Its workaround is no change to a call, so it cannot be tried. */
    bool without_remedy;
    /* The advice that was right here, and its cases, one on each line; and how the first advice
       that was not right went wrong. */
    char *remedy, *remedy_cases, *remedy_failure;
} defect_record;

void defect_record_free(defect_record *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(defect_record, defect_record_free)

/* The workaround as a user reads it, with whether it was tried; NULL if there is none. */
char *defect_record_advice(const defect_record *self);

/* With the device's own parameters. */
defect_status defect_record_status(const defect_record *self);

/* Whether cases that met its condition and were right show that the library is free of it. */
static inline bool defect_record_shows_always(const defect_record *self) {
    return !self->intermittent && !self->partial;
}

/* "Fixed in CLBlast 1.6.0." or "No release fixes it yet."; NULL for the defect of a driver. */
char *defect_record_fix_text(const defect_record *self);
