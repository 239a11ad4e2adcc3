/* A comparison for those who read it: a person at a terminal, or a CI system. */
#pragma once

#include "comparison.h"

#include <stdio.h>

/* One sentence that begins with a word such as REGRESSED. */
char *comparison_verdict(const comparison *self);

/* The version and file of the library that a report is about. */
char *comparison_library(const report *side);

/* The changes grouped by cause, how the runs differ, and last the verdict. */
void comparison_print(FILE *out, const comparison *self);

/* A report in which exactly the regressions and the lost tests fail. */
report *comparison_as_report(const comparison *self);
