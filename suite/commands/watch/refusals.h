/* Functions that are no routines, and that the library refused. */
#pragma once

#include "report.h"
#include "watched_calls.h"

/* Adds a failed test for each. */
void refusals_report(const watched_calls *seen, suite_result *suite);
