/* The tests of `bench`. Each is one call, with an id such as speed.direct.sgemm.large. */
#pragma once

#include "plan.h"

/* Without --routine they are of each routine's first precision, or of all that a tuning concerns.
   The call of a test with a `shape` depends on the device. */
GPtrArray *plan_speed_tests(const selection *chosen, GError **error);

/* The test's call on a device, before any tuning. */
blas_case plan_speed_case(const test *which, bool on_cpu, const struct device_parameters *own);

/* The user's sets for the kernels of that function, as blas_case.tuning has them; NULL if there are
   none. Of several for one kernel it takes that which its tuner found fastest. */
const char *plan_speed_tuning(const selection *chosen, const function *called);
