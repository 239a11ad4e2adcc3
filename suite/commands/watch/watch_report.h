/* Turns what was seen of a program into a report, and into a file of cases. */
#pragma once

#include "report.h"
#include "target.h"
#include "watched_calls.h"

/* Adds a test for each shape, having followed the wrong ones up. */
void watch_report_calls(const watched_calls *seen, const target_options *options,
                        suite_result *suite);

/* The text of a file for --cases; NULL if no call was valid. */
char *watch_report_record(const watched_calls *seen);
