/* Follows a failure up: does it repeat, whose fault is it, and what is the smallest case? */
#pragma once

#include "test_run.h"

typedef struct {
    blas_case call; /* without a function for a scenario */
    failure_kind kind;
    const char *subject;
    const defect *known; /* NULL if it was unexpected */
} failure;

/* Sets the result's cause and smallest case, and appends the evidence to `text`. The costly steps
   are taken once for each routine and kind of failure, and once for each known defect. */
void triage(device_run *run, session *job, const test *which, const failure *first, bool red,
            test_result *result, GString *text);

/* Tries the failure on a second device, and appends what that shows. False if there is none that
   can run it. */
bool triage_on_second_device(device_run *run, const test *which, const failure *first,
                             GString *text);
