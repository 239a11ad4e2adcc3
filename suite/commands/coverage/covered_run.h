/* `run --coverage`. */
#pragma once

#include "coverage.h"
#include "target.h"

/* Gives the workers of the target's devices probes. It fails unless the tree's kernels are the
   library's, and probes work on each device. */
bool covered_run_begin(const coverage *self, target *tested, GError **error);

/* The tracefile; or NULL, and the report then says that this request was not met. */
char *covered_run_end(const coverage *self, report *results);
