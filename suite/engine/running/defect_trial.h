/* Tries one known defect on a device, for `defects ID`. */
#pragma once

#include "device_run.h"

/* Every string is owned, and may be NULL. */
typedef struct {
    /* The smallest case with the device's own parameters if one shows it, else its example. NULL if
       it has no example or that is a whole test. */
    char *text;
    bool ran, shown, own_parameters;
    char *found;           /* what went wrong, or why the case did not run */
    defect_record *record; /* with the remedy, if the case showed the defect */
} defect_trial;

/* Without a `run`, it only gives the example. */
defect_trial defect_trial_make(device_run *run, const defect *known);
void defect_trial_clear(defect_trial *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(defect_trial, defect_trial_clear)
