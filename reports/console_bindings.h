/* What the console says about each binding. */
#pragma once

#include "report.h"

#include <stdio.h>

/* A line for each binding that was seen to call a library, and for each that was not there. */
void console_bindings(FILE *out, const suite_result *suite);

/* A line of counts for each binding that ran, if several did. */
void console_binding_counts(FILE *out, const suite_result *suite);

/* The routines and other subjects that have a failure, against the bindings, if several ran. */
void console_binding_grid(FILE *out, const suite_result *suite);
