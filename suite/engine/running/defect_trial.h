/* Tries one known defect for `defects ID`: its smallest case, and unless that shows it, the tests
   of `run --defect` up to the first that does. */
#pragma once

#include "device_run.h"

#include <stdio.h>

/* Every pointer is owned, and may be NULL. */
typedef struct {
    /* A case that shows it, with the device's own parameters if one does; else its example. NULL if
       it has no example, or if only a whole test shows it, whose id is then `test`. */
    char *text, *test;
    device_run *run; /* where it showed, which may be an emulated device; else the user's */
    bool case_ran, own_parameters;
    bool ran, shown;       /* anywhere */
    char *found;           /* what went wrong, or why the case did not run */
    char *answer;          /* the verdict of `run --defect`, unless it showed */
    defect_record *record; /* with the remedy, if the case showed the defect */
} defect_trial;

/* Without a target, it only gives the example. The target is asked about the defect from then on.
 */
defect_trial defect_trial_make(target *tested, const defect *known, FILE *progress);
void defect_trial_clear(defect_trial *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(defect_trial, defect_trial_clear)
