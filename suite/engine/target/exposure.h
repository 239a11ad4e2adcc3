/* Which devices of a database have parameters that meet a known defect's condition. Nothing is run.
 */
#pragma once

#include "report.h"
#include "target.h"

/* The letters of the precisions in which the device's parameters allow the defect; perhaps "". */
char *exposure_precisions(const defect *known, const device_parameters *own);

/* Adds a property for each defect of the target's library to which the newer source tree exposes a
   device that the older one did not. */
bool exposure_report_new(const target *tested, const char *tree, const char *older_tree,
                         report *results, GError **error);
