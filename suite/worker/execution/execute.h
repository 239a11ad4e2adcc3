/* Runs one case and judges it. */
#pragma once

#include "staged_call.h"

/* Applies the case's overrides. False, with a finding or a reason to skip, if it cannot run here.
 */
bool execute_prepare(const binding_caller *via, const device_queue *where, const blas_case *call,
                     outcome *result);

void execute_case(const binding_caller *via, const device_queue *where, const blas_case *call,
                  outcome *result);

/* Waits for a staged call that was made on `where`, and judges it. */
void execute_finish(const staged_call *staged, const device_queue *where, outcome *result);

/* Only finds out which kernels the call launches. */
void execute_without_kernels(const binding_caller *via, const device_queue *where,
                             const blas_case *call, outcome *result);
