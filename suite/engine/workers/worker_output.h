/* What a worker's end, and the text that it printed, add to an outcome. */
#pragma once

#include "binding_setup.h"

/* The subject of a crash that came from outside, and so is no defect of the library. */
#define SUBJECT_KILLED "killed"

/* For a worker that has crashed or timed out. */
void worker_output_report_death(const child *worker, child_state state, bool at_exit,
                                double timeout, outcome *result);

/* For one that has answered. `emulated` says whether it ran as another device. */
void worker_output_read(const child *worker, bool emulated, outcome *result);
