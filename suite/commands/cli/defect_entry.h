/* What `defects` says about one known defect, as text and as JSON. */
#pragma once

#include "defect_trial.h"

#include <stdio.h>

/* The one that concerns the user most comes first. */
typedef enum {
    EXPOSURE_POSSIBLE,
    EXPOSURE_UNKNOWN,    /* no library and device could be opened */
    EXPOSURE_IMPOSSIBLE, /* with this device's parameters and precisions */
    EXPOSURE_ELSEWHERE,  /* it belongs to other releases or drivers */
} exposure;

/* `run` and `tested` may be NULL here and below. */
exposure defect_exposure(const device_run *run, const defect *known);

json_t *defect_entry_json(const device_run *run, const defect *known);

/* Tries the defect, and adds what came of that, the report for upstream and its program. */
void defect_entry_add_trial(json_t *entry, target *tested, const device_run *run,
                            const defect *known);

/* Tries the defect, and prints all about it. */
void defect_entry_print(FILE *out, target *tested, const device_run *run, const defect *known);
