/* What a report of `bench` comes to. */
#pragma once

#include "report.h"

/* NULL if something matters more than speed: a wrong result, or a call that did not run. */
char *speed_verdict(const report *self);

/* Sentences on the device's ceilings and its tuning, each a string of the array. */
GPtrArray *speed_remarks(const suite_result *suite);
