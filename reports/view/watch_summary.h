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

/* Appends who went wrong, and returns true. */
bool watch_append_faults(GString *text, const suite_result *suite);

/* Appends sentences on how many calls were checked, and on what was not seen. */
void watch_append_extent(GString *text, const suite_result *suite);
