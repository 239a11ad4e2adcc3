/* Single calls, by the workers that `run` uses. */
#pragma once

#include "trials.h"

/* The call by which the doctor tells whether CLBlast works at all. */
blas_case calls_sample(void);

typedef struct {
    const target *tested;
    const device *where;
    binding_id via;
    blas_case call;
} worker_call;

/* `tested` is NULL for a process that is no worker. It then shares the workers' kernels. */
worker_settings calls_settings(const target *tested, const device *where);

typedef struct {
    const char *problem; /* interned; NULL if the call was right */
    int status;          /* CLBlast's, if that is the problem; else 0 */
    failure_kind kind;   /* FAILURE_KIND_COUNT if it was right, or not made */
} call_verdict;

/* Takes the outcome, which is NULL after an interrupt. */
call_verdict calls_judge(outcome *taken);

/* In a worker of its own. */
call_verdict calls_make(const worker_call *self);

/* The same as an attempt, which refers to `self`. */
attempt calls_attempt(const worker_call *self);

/* The command that repeats it; interned. */
const char *calls_replay(const worker_call *self);

/* Opens the usable devices and that binding, or reports why not. `options` is filled in, and must
   outlive the result. */
target *calls_open(examination *self, binding_id via, target_options *options);

/* For a binding's own stage: the sample call through it, on each device where the direct one is
   right. */
bool calls_check_binding(examination *self, binding_id via);
