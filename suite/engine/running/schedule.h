/* Shares a plan's batches out between jobs. */
#pragma once

#include "console.h"
#include "test_run.h"

/* Fills `results`, which follow `tests`. After an interrupt, or once the driver cannot write its
 * kernel cache, the rest stay as not run. */
void schedule_tests(device_run *run, const GPtrArray *tests, const GPtrArray *results,
                    console_progress *progress);

/* Runs `job` in as many threads as the target has jobs, and waits for them. */
void schedule_jobs(const target *tested, GThreadFunc job, void *context);
