/* Reports as text for a person. */
#pragma once

#include "console_text.h"
#include "overview.h"

/* Names the device, library and bindings that a suite is about. */
void console_heading(FILE *out, const report *whole, const suite_result *suite, bool verbose);

/* A line that is rewritten in place on a terminal, and a plain line now and then in a log. */
typedef struct {
    FILE *out; /* NULL for silence */
    unsigned total, done, red;
    bool estimates; /* its steps take about equally long, so it can tell the time that is left */
    gint64 start, last_shown;
} console_progress;

/* Names the test at once if it is red. */
void console_progress_test(console_progress *self, const test_result *result);
void console_progress_step(console_progress *self, const char *name);
void console_progress_end(const console_progress *self);

/* How many lines of progress this process has left in a log. */
unsigned console_progress_lines(void);

/* With --coverage: its sentence, and if `verbose` the lines that never ran. */
void console_coverage(GString *out, const suite_result *suite, bool verbose);

/* One test in full. */
void console_result(GString *out, const test_result *result);

typedef struct {
    bool verbose;
    bool with_heading; /* it has not been printed while the tests ran */
} console_style;

/* All that stands above the verdict's own line. Unless it is verbose, a passing run takes at most
   40 lines with that, its heading and the names of its files. */
void console_summary(FILE *out, const overview *self, console_style style);
