/* The parts of console_summary. */
#pragma once

#include "console.h"

/* The table of `bench`, and that of `watch`. */
void console_speed(GString *out, const suite_result *suite);
void console_watched_calls(GString *out, const suite_result *suite);

/* If several bindings ran: a line of counts for each, and the subjects that have a failure against
 * them. */
void console_binding_counts(GString *out, const suite_result *suite);
void console_binding_grid(GString *out, const suite_result *suite);

/* All known defects; or only those that the user can meet, if possible within so many lines. */
void console_defects(GString *out, const overview *self);
void console_defects_in_brief(GString *out, const overview *self, unsigned room);

/* For `--as-device all`: the table, the devices grouped by defect, and those that changed. */
void console_device_table(GString *out, const report *whole);
void console_device_groups(GString *out, const overview *self, bool verbose);
void console_changed_devices(GString *out, const comparison *changes);

/* The changes grouped by cause; and the two libraries, how the runs differ, and the counts. */
void console_changes(GString *out, const overview *whole, bool verbose);
void console_compared_runs(GString *out, const comparison *self);
