/* What `run --baseline` compares with: an earlier report, another library, another build of a
   binding, or with --as-device and --tuning-since an older database. */
#pragma once

#include "options.h"
#include "run.h"

typedef struct {
    const char *name;
    report *results; /* for a library, NULL until it has run */
    target_options settings;
    binding_id of;   /* the binding that it is a build of, or else the reference */
    target *library; /* NULL for a report */
} baseline;

/* Whether it is a value that --clblast could have. */
bool baseline_names_library(const char *path);

/* Fails unless it is, or is NULL. */
bool baseline_check_library(const char *name, GError **error);

/* Reads a report at once, so that a bad one shows before any test runs. */
baseline *baseline_open(const options *given, GError **error);
void baseline_free(baseline *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(baseline, baseline_free)

/* Loads a library, so that a bad one shows before any test runs. So does a binding that none of the
 * `tests` would use. */
bool baseline_load(baseline *self, const options *given, const target *candidate,
                   const GPtrArray *tests, GError **error);

/* Leaves a report only the tests that are `planned`, and fails if that is none. If it loses any,
 * the report of this run will not replace it. */
bool baseline_narrow(baseline *self, const options *given, const report *planned, GError **error);

/* Gives a library the candidate's tests, and fails if none of them can run. */
bool baseline_run(baseline *self, const run_request *candidate, GError **error);
