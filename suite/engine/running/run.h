/* Runs a plan on a target. */
#pragma once

#include "device_run.h"

#include <stdio.h>

typedef struct {
    const target *tested;
    const selection *chosen;
    const GPtrArray *tests;
    bool fast_compile;
    /* The options that narrow the tier, for the report; NULL if there are none. */
    const char *selection_text;
    const char *command;  /* its value of PROPERTY_COMMAND, or NULL for `run` */
    outcome_store *store; /* for `--as-device all` */
} run_request;

/* A suite for each device, with the environment described and every test marked as not run. */
report *run_prepare(const run_request *request);

/* Learns the parameters of the device, which `as` may disguise, and notes them in its suite. */
device_run *run_begin_suite(const run_request *request, const device *where,
                            const emulated_device *as, suite_result *suite);

/* Runs the tests into that report. `out` gets headings and progress, unless it is NULL. */
void run_execute(const run_request *request, report *results, FILE *out);
