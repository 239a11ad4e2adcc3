/* A report of `watch`, as a person reads it. */
#pragma once

#include "report.h"

#include <stdio.h>

/* The counts of all its records together; it owns nothing. */
call_record watch_totals(const suite_result *suite);

/* The tests that have a record, in an array that does not own them, the most time first. */
GPtrArray *watch_tests_by_time(const suite_result *suite);

/* "right", "WRONG" and so on. */
const char *watch_state(const test_result *test);

char *watch_verdict(const report *self);

/* The table of calls, and what was watched. */
void console_watched_calls(FILE *out, const suite_result *suite);
void console_watched_heading(FILE *out, const suite_result *suite);
