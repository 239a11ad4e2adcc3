/* Finds what a user asked for by name, and a run then skipped. */
#pragma once

#include "report.h"
#include "target.h"

/* Adds PROPERTY_UNMET for each routine, test and tuner's file of the selection whose tests were all
   skipped. The suite's results follow `tests`. A precision that the device lacks does not count. */
void unmet_report(const selection *chosen, const GPtrArray *tests, const device *where,
                  suite_result *suite);
