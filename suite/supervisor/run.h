/* Runs a plan on a target. */
#pragma once

#include "report.h"
#include "target.h"

#include <stdio.h>

typedef struct {
    const target *tested;
    const selection *chosen;
    const GPtrArray *tests;
    bool fast_compile;
    /* The options that narrow the tier, for the report; NULL if there are none. */
    const char *selection_text;
} run_request;

/* A suite for each device, with the environment described and every test marked as not run. */
report *run_prepare(const run_request *request);

/* Runs the tests into that report. `out` gets headings and progress, unless it is NULL. */
void run_execute(const run_request *request, report *results, FILE *out);
