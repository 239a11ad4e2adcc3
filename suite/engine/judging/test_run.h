/* Runs one test, and turns its outcomes and the known defects into a result. */
#pragma once

#include "device_run.h"

/* Leaves the result as not run if the run is interrupted. */
void test_run(device_run *run, session *job, const test *which, test_result *result);

/* For test_result.digest. */
char *test_run_digest(const blas_case *cases, guint count);
