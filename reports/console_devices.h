/* What `--as-device all` prints. */
#pragma once

#include "comparison.h"

#include <stdio.h>

/* A line for each finished device, with the time that is left. */
typedef struct {
    FILE *out;
    unsigned total, done;
    gint64 start;
} console_estimate;

/* Prints the heading, unless `out` is NULL. */
console_estimate console_estimate_start(FILE *out, const report *planned);
void console_estimate_step(console_estimate *self, const suite_result *finished);

/* The unexpected failures, the table, the known defects in it, and last the verdict. */
void console_devices(FILE *out, const report *self);

/* The devices that were repaired, and those that were newly broken. */
void console_changed_devices(FILE *out, const comparison *changes);
