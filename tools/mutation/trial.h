/* One mutant, against our cases and against CLBlast's own test programs. */
#pragma once

#include "survey.h"

typedef struct {
    const char *unit_name, *kind;
    const char *original; /* the unit's whole text */
    char *mutated;
    char *line_before, *line_after;
    GPtrArray *uses; /* the unit_use in which the line is live, in the order to try them */
} mutant;

typedef enum { SURVIVED, KILLED, DOES_NOT_BUILD, INCONCLUSIVE } fate;

/* Stops at the first finding that is no known defect, and names its test and kind in `evidence`. At
   most `programs` different programs are tried. */
fate trial_ours(const device_run *run, const mutant *which, unsigned programs, char **evidence);

/* Runs the clblast_test_x* programs of up to `programs` routines that use the line. */
fate trial_peer(const device_run *run, const mutant *which, unsigned programs);
