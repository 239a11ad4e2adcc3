/* From a finding to a result, for every command. */
#pragma once

#include "device_run.h"

/* Where a finding was made. `call` is NULL for a scenario, and for the end of a process. */
typedef struct {
    device_run *run;
    const test *which;
    const blas_case *call;
    guint position;
} finding_place;

/* Adds the finding to the result, as the defect `known` if that is not NULL. Returns whether it is
   red: it is unlisted, --fail-on names it, a tuner's file brings it out, or it spoils a result that
   the test insists on. */
bool findings_take(finding_place place, const finding *found, const defect *known,
                   test_result *result);

/* For a command that is about a call's result or speed, which listed output leaves as they are. */
void findings_admit_unlisted_output(finding_place place, outcome *came);

/* As findings_take, for all of an outcome, with the defects that cover it, whose tallies it joins.
   No cure is tried, so none excuses anything. */
void findings_take_all(finding_place place, const outcome *came, test_result *result);
