/* What the jobs on one device share: its parameters, and what they learn about known defects. */
#pragma once

#include "ledger.h"
#include "report.h"
#include "same_cases.h"
#include "session.h"

typedef struct {
    const defect *defect;
    defect_record *record;
    int rank_of_smallest;
} defect_tally;

typedef struct {
    const target *tested;
    worker_settings settings;
    tier_id tier;
    device_parameters *parameters;
    const char *parameter_source; /* the value of PROPERTY_PARAMETERS, or NULL */
    GArray *defects;              /* defect_tally, for the defects that affect this target */
    GHashTable *same;             /* the same_cases of each test that has any, or NULL */
    ledger *asked;                /* or NULL */
    /* A test in which the library prints by a listed defect is not called passed. Without this,
       the question is only whether results are right. */
    bool notes_listed_output;

    GMutex lock;
    gint64 oracle_microseconds;
    char *built; /* the kernels of all programs so far, with commas */
    GHashTable *kernel_log;
    GHashTable *causes;       /* triage.c's */
    GHashTable *own_failures; /* tuning_harm.c's */
} device_run;

/* Asks the library for the device's parameters, which takes a worker. `as` may be NULL. */
device_run *device_run_new(const target *tested, const device *where, const emulated_device *as,
                           tier_id tier, uint32_t seed, bool fast_compile);

/* The same in two steps. A job's worker is asked, and only for the parameters that `tests` need,
   unless those are NULL. */
device_run *device_run_begin(const target *tested, const device *where, const emulated_device *as,
                             tier_id tier, uint32_t seed, bool fast_compile);
void device_run_learn(device_run *self, session *job, const GPtrArray *tests);

void device_run_free(device_run *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(device_run, device_run_free)

/* NULL if the defect does not affect this target. */
const defect_record *device_run_record(const device_run *self, const defect *known);

/* Whether the device's parameters, or its vendor's path, let a listed defect spoil what this
   test of an aspect computes, as those of other devices do not. */
bool device_run_is_exposed(const device_run *self, const test *which);

/* An array of blas_case: those of the test on this device. */
GArray *device_run_cases(const device_run *self, const test *which);

/* The command that repeats one of a test's cases, or the whole test if `call` is NULL. It fails on
 * the defect `insisted`, unless that is NULL. */
char *device_run_replay_command(const device_run *self, const test *which, const blas_case *call,
                                const defect *insisted);

/* An array of the defect_tally of each defect that concerns the test. */
GPtrArray *device_run_concerning(const device_run *self, const test *which);

/* Counts a case that could have shown a defect. */
void device_run_count(device_run *self, defect_tally *tally, const test *which,
                      const blas_case *call, bool shown);

/* Notes the kernels that were built, and those that met the case, which may be NULL. */
void device_run_note_kernels(device_run *self, const blas_case *call, const outcome *came);

/* Whether `workaround` has other parameters for a defect that has shown with the device's own. */
bool device_run_can_be_cured(const device_run *self);

/* Whether the case runs with the device's own kernel parameters. The choice between the direct and
   the tiled GEMM kernel changes neither of them. */
bool device_run_has_own_parameters(const test *which, const blas_case *call);

/* Notes the case to which the shrinker has reduced a defect. */
void device_run_shrunk(device_run *self, const defect *known, const test *which,
                       const blas_case *smallest);

/* Hands the records of the defects over to the report. Unless `tests` is NULL, those that concern
 * none of them are marked. */
void device_run_report(device_run *self, const GPtrArray *tests, suite_result *suite);
