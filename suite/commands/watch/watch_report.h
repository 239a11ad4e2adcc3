/* Turns what was seen of a program into a report, and into a file of cases. */
#pragma once

#include "follow_up.h"

/* A test of the program's own calls, which is the same in every run that has it. */
test_result *watch_report_add_test(suite_result *suite, const char *id);

/* Adds a test for each shape, having followed the wrong ones up. */
void watch_report_calls(const watched_calls *seen, follow_up *follower, suite_result *suite);

/* The text of a file for --cases; NULL if no call was valid. */
char *watch_report_record(const watched_calls *seen);
