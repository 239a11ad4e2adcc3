/* Runs one case and judges it. */
#pragma once

#include "staged_call.h"

/* Applies the case's overrides. False, with a finding or a reason to skip, if it cannot run here.
 */
bool execute_prepare(const binding_caller *via, const device_queue *where, const blas_case *call,
                     outcome *result);

/* A case on its way. The caller sets the first five members, and the rest begin as 0. */
typedef struct {
    const binding_caller *via;
    const device_queue *where;
    blas_case call;
    outcome *result;
    bool without_kernels; /* it only finds out which kernels the call launches */

    bool can_run, is_made;
    staged_call *staged;
    fetched_images *fetched;
} execution;

/* The three steps of a case. Only the second keeps the device busy. */
void execute_stage(execution *self);
void execute_feed(execution *self);
void execute_judge(execution *self);

/* Takes the place of the steps that are left. */
void execute_abandon(execution *self);

/* All three steps. */
void execute_case(const binding_caller *via, const device_queue *where, const blas_case *call,
                  outcome *result);

/* Waits for a staged call that was made on `where`, and judges it. */
void execute_finish(const staged_call *staged, const device_queue *where, outcome *result);
