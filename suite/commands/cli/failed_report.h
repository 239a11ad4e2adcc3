/* The report of --failed: how its run was set up, and where its suites run now. */
#pragma once

#include "options.h"
#include "picks.h"

/* Reads it, and gives the options what it tells and the command line does not. */
report *failed_report_adopt(options *given, GError **error);

/* Its red tests. It adds the emulated devices to the target. */
picks *failed_report_pick(const report *earlier, const options *given, target *tested,
                          GError **error);
