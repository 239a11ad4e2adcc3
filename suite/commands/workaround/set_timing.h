/* Times calls with other parameters on the device at hand, as `bench` does. */
#pragma once

#include "workaround.h"

/* Times the tests of plan_speed.h by turns with `baseline`. The report has one suite, whose results
   follow the tests. Unless it is to `decide` which are slower, each call gets one round. */
report *set_timing_run(const workaround *whole, const GPtrArray *tests, const target *baseline,
                       bool decide, GError **error);

/* How long the kernel's sample routine takes with each of these tuning_set, over how long it does
   with the device's own: an array of double, which are 0 where that could not be measured. */
GArray *set_timing_costs(const workaround *whole, const GPtrArray *sets, GError **error);

/* Whether the set has a part in the time of the test's call. */
bool set_timing_shapes(const tuning_set *set, const test *which, const speed_record *record);
