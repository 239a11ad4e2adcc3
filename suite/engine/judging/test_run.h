/* Runs one test, and turns its outcomes and the known defects into a result. */
#pragma once

#include "device_run.h"

/* Leaves the result as not run if the run is interrupted. */
void test_run(device_run *run, session *job, const test *which, test_result *result);

/* Cases that depend on how the earlier ones went. */
typedef struct case_source {
    /* An array of blas_case, or NULL at the end. */
    GArray *(*next)(struct case_source *);
    /* Sees each outcome first. False leaves out the rest of the array. */
    bool (*learn)(struct case_source *, const blas_case *, outcome *);
} case_source;

/* As test_run, with those in place of the test's own. */
void test_run_from(device_run *run, session *job, const test *which, case_source *source,
                   test_result *result);

/* For test_result.digest. */
char *test_run_digest(const blas_case *cases, guint count);
