/* A GPU that reads where nothing is mapped stalls for seconds, and can take the display down. */
#pragma once

#include "device_run.h"

/* For each of a generated test's cases, whether a known defect may make this device do so. The same
   calls between guard regions are safe. `concerning` is from device_run_concerning. */
bool *hazards_find(const device_run *run, session *job, const GPtrArray *concerning,
                   const test *which, const GArray *cases);
