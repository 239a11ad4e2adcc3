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

/* Names the device, library and bindings that are about to be tested. */
void console_heading(FILE *out, const suite_result *suite);

void console_progress_step(console_progress *self, const test_result *result);
void console_progress_end(console_progress *self);

/* One test in full. */
void console_result(FILE *out, const test_result *result);

/* One entry of a list of known defects: what it is, its status here, and what to do about it. */
void console_defect(FILE *out, const defect_record *record);

/* What must not be missed, whatever the tests say: a harmful tuning, what did not run, and so on.
 */
void console_warnings(FILE *out, const report *self);

/* How many tests ended in each way. */
void console_counts(FILE *out, report_counts total);

/* The findings grouped by cause, the known defects, what was skipped, and last the verdict. */
void console_summary(FILE *out, const report *self);

/* Prints text with each line indented. */
void console_indented(FILE *out, int indent, const char *text);

/* Breaks a paragraph at spaces. Its first line begins with `lead`, and the rest stand below its
 * end. */
void console_paragraph(FILE *out, const char *lead, const char *text);
void console_say(FILE *out, int indent, const char *format, ...) G_GNUC_PRINTF(3, 4);
