/* Runs one case and judges it. */
#pragma once

#include "staged_call.h"

void execute_case(const binding_caller *via, const device_queue *where, const blas_case *call,
                  outcome *result);

/* Waits for a staged call that was made on `where`, and judges it. */
void execute_finish(const staged_call *staged, const device_queue *where, outcome *result);
