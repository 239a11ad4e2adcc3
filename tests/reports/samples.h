/* Small reports that hold only verdicts, as those of release 0.1 do, made from a line of text. */
#pragma once

#include "report.h"

#include "harness.h"

/* Adds a device with the usual properties. `tests` is like "a=passed b=known_defect:x,y", where the
   ids become numeric.direct.saxpy.a and so on, and defects follow the colon. */
suite_result *sample_suite(report *self, const char *device, const char *tests);

/* A report of one device. */
report *sample_report(const char *tests);

suite_result *sample_first_suite(const report *self);
test_result *sample_test(const report *self, guint position);

/* Replaces the first property of that name, or adds one. */
void sample_set(suite_result *suite, const char *name, const char *value);

/* Writes into the scratch folder, and returns the path. */
const char *sample_save(const report *self, const char *name);

/* Interned. */
const char *sample_file_text(const char *path);

/* The exit status of a report, which has a baseline unless `before` is NULL. */
int sample_status(const report *before, const report *after);
