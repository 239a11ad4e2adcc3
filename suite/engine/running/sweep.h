/* Runs the same tests as many devices. Each job takes one device at a time. */
#pragma once

#include "run.h"

/* `results` has a suite for each of the target's emulated devices. */
void sweep_execute(const run_request *request, report *results, FILE *out);
