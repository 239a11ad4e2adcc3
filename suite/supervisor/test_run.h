/* Runs one test, and turns its outcomes and the known defects into a result. */
#pragma once

#include "report.h"
#include "session.h"

typedef struct {
    const defect *defect;
    /* Cases that met its condition, and those of them in which it showed. */
    int covered, shown;
} defect_tally;

/* What the jobs on one device share. */
typedef struct {
    const target *tested;
    worker_settings settings;
    tier_id tier;
    GArray *defects; /* defect_tally, for the defects that affect this target */
    GMutex lock;
    gint64 oracle_microseconds;
    GHashTable *causes; /* triage.c's */
} device_run;

device_run *device_run_new(const target *tested, const device *where, tier_id tier, uint32_t seed,
                           bool fast_compile);
void device_run_free(device_run *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(device_run, device_run_free)

/* The command that repeats one of a test's cases, or the whole test if `call` is NULL. */
char *device_run_replay_command(const device_run *self, const test *which, const blas_case *call);

/* The listed defect that a finding is, or NULL. `call` is NULL for a scenario. */
const defect *device_run_excuse(const device_run *self, const test *which, const blas_case *call,
                                const outcome *result, const finding *found);

/* Adds an outcome that is part of no test's result to the tallies of the defects. */
void device_run_count(const device_run *self, const test *which, const outcome *result);

/* Leaves the result as not run if the run is interrupted. */
void test_run(device_run *run, session *job, const test *which, test_result *result);
