/* Decides whether a tuner's file of the user's is the cause of what went wrong with it. */
#pragma once

#include "device_run.h"

/* True if the test is of such a file, and the same failure does not show with the device's own
   parameters: neither in this case, nor in those that the device's own set would get in the file's
   place. `known` is the defect that the finding is, or NULL. */
bool tuning_harm_causes(device_run *run, const test *which, const blas_case *call,
                        const finding *found, const defect *known);

/* Adds PROPERTY_HARMFUL_TUNING for each file of which that was true. */
void tuning_harm_report(const device_run *run, suite_result *suite);
