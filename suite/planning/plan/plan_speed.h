/* The tests of `bench`. Each is one call, with an id such as speed.direct.sgemm.large. */
#pragma once

#include "plan.h"

/* Without --routine they are of each routine's first precision, or of all that a tuning concerns.
   The call of a test with a `shape` depends on the device. */
GPtrArray *plan_speed_tests(const selection *chosen, GError **error);

/* Has its call made with those of these tuning_set that concern it. */
void plan_speed_tune(test *which, GPtrArray *sets);

/* The test's call on a device. */
blas_case plan_speed_case(const test *which, bool on_cpu, const struct device_parameters *own);
