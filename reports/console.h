/* Reports as text for a person. Nothing that a driver wrote can steer the terminal. */
#pragma once

#include "report.h"

#include <stdio.h>

/* A line that is rewritten in place on a terminal, and a plain line now and then in a log. */
typedef struct {
    FILE *out;
    unsigned total, done, red;
    gint64 last_shown;
} console_progress;

/* Names the device, library and binding that are about to be tested. */
void console_heading(FILE *out, const suite_result *suite);

void console_progress_step(console_progress *self, const test_result *result);
void console_progress_end(console_progress *self);

/* One test in full. */
void console_result(FILE *out, const test_result *result);

/* The findings grouped by cause, the known defects, what was skipped, and last the verdict. */
void console_summary(FILE *out, const report *self);

/* Prints text with each line indented. */
void console_indented(FILE *out, int indent, const char *text);
void console_say(FILE *out, int indent, const char *format, ...) G_GNUC_PRINTF(3, 4);
