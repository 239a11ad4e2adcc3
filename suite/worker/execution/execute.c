#include "execute.h"

#include "demands.h"
#include "disguise.h"
#include "element.h"
#include "events.h"
#include "override.h"
#include "residence.h"
#include "status_check.h"

#include <clblast_c.h>

static bool is_callable(const binding_caller *via, const blas_case *call, outcome *result) {
    const function *called = call->function;
    if (!via->reference->has(called) ||
        (called->size_query && !via->reference->has(called->size_query)))
        outcome_skip(result, "this %s lacks the function",
                     binding_can(via->about, CAN_ANY_BLAS) ? "library" : "CLBlast");
    else if (!via->has(called) || (called->size_query && !via->has(called->size_query)))
        outcome_skip(result,
                     called->precision->id == PRECISION_H
                         ? "%s has no half-precision methods"
                         : "%s has nothing with this function's name and signature",
                     via->about->title);
    result->skips_test = result->skipped != NULL;
    return !result->skipped;
}

/* Without the precision nothing can be judged but the refusal itself. */
static void check_unsupported(const binding_caller *via, const device_queue *where,
                              const blas_case *call, outcome *result) {
    blas_case plain = case_smallest(call->function);
    if (via->about->adapt)
        via->about->adapt(&plain);
    const precision *type = call->function->precision;
    g_autoptr(staged_call) staged = staged_call_new(via, where, &plain, result);
    if (!staged)
        return;
    staged_call_make(staged, where->queue);
    int refusal = call->function->routine->unimplemented ? CLBlastNotImplemented
                  : type->id == PRECISION_H              ? CLBlastNoHalfPrecision
                                                         : CLBlastNoDoublePrecision;
    status_expect(&staged->returned, refusal, "on a device without this precision, the call",
                  result);
    staged_call_judge_buffers(staged, where->queue, false, result);
    outcome_skip(result, "the device has no %s precision, and CLBlast rightly refuses",
                 type->id == PRECISION_H ? "half" : "double");
    result->skips_test = true;
}

/* A compiler may need more than override.c can foresee. Choosing a GEMM kernel needs nothing. */
static bool exceeded_limits(const staged_call *staged) {
    const char *tuning = staged->call.tuning;
    return (disguise_is_on() || (tuning && !g_str_has_prefix(tuning, "GemmRoutine:"))) &&
           (staged->trace.beyond_limits ||
            (staged->returned.status == CLBlastInvalidLocalMemUsage &&
             staged->trace.lacks_local_memory));
}

/* With unread and with huge data, it is an infinity or a NaN that shows a fault. */
static bool needs_infinity(const blas_case *call) {
    return data_is_infinite(call->data) || call->data == DATA_UNREAD || call->data == DATA_HUGE ||
           !element_is_finite(call->alpha) || !element_is_finite(call->beta);
}

/* NULL if there is nothing to judge. */
static fetched_images *await(const staged_call *staged, const device_queue *where,
                             outcome *result) {
    bool computed = staged_call_judge_status(staged, result);
    bool accepted = !staged->returned.exception && staged->returned.status == CLBlastSuccess;
    /* An invalid call that was accepted has no right result, and is a finding already. */
    g_autofree char *leniency = computed ? demands_describe(staged->problem) : NULL;
    if (leniency)
        outcome_note(result, "%s", leniency);
    if (computed == accepted && (accepted || !staged->via->leaves_refused_call))
        return staged_call_fetch(staged, where->queue, computed, result);
    queue_finish(where->queue, result);
    return NULL;
}

void execute_finish(const staged_call *staged, const device_queue *where, outcome *result) {
    g_autoptr(fetched_images) fetched = await(staged, where, result);
    if (fetched)
        staged_call_judge_fetched(staged, fetched, result);
}

bool execute_prepare(const binding_caller *via, const device_queue *where, const blas_case *call,
                     outcome *result) {
    const char *obstacle = binding_cannot_express(via->about, call);
    if (obstacle)
        outcome_skip(result, "%s", obstacle);
    if (obstacle || !is_callable(via, call, result))
        return false;
    obstacle = via->obstacle ? via->obstacle(call) : NULL;
    if (obstacle) {
        outcome_skip(result, "%s", obstacle);
        return false;
    }
    const residence *home = residence_of(where->device);
    if (!home->supports(where->device, call->function->precision)) {
        check_unsupported(via, where, call, result);
        return false;
    }
    if (needs_infinity(call) &&
        home->arithmetic(where->device, call->function->precision).lacks_infinity) {
        outcome_skip(result, "the device has no infinities and NaNs in this precision");
        return false;
    }
    return home->holds(where->device, call, result) &&
           override_apply(binding_can(via->about, CAN_OVERRIDE) ? via : via->reference,
                          where->device, call, result);
}

void execute_stage(execution *self) {
    self->can_run = execute_prepare(self->via, self->where, &self->call, self->result);
    if (!self->can_run || (self->call.event != EVENT_NULL && !self->without_kernels))
        return;
    self->staged = (self->without_kernels ? staged_call_new_blank : staged_call_new)(
        self->via, self->where, &self->call, self->result);
    self->can_run = self->staged != NULL;
    if (self->staged && self->without_kernels)
        self->staged->meddling.withhold_work = true;
    else if (self->staged && self->where->arena)
        staged_call_supply_scratch(self->staged, self->where);
}

void execute_feed(execution *self) {
    outcome *result = self->result;
    if (self->can_run && !self->staged)
        events_run(self->via, self->where, &self->call, result);
    if (!self->staged)
        return;
    staged_call_make(self->staged, self->where->queue);
    if (self->without_kernels) {
        queue_finish(self->where->queue, result);
        staged_call_note_kernels(self->staged, result);
    } else if (exceeded_limits(self->staged)) {
        outcome_skip(
            result,
            "once compiled, the set needs more registers or local memory than the device has");
        result->skips_test = true;
        clFinish(self->where->queue);
    } else {
        self->fetched = await(self->staged, self->where, result);
        self->is_made = true;
    }
}

void execute_judge(execution *self) {
    if (self->fetched)
        staged_call_judge_fetched(self->staged, self->fetched, self->result);
    if (self->is_made && (self->call.tuning || self->call.define))
        override_verify(&self->call, self->result);
    execute_abandon(self);
}

void execute_abandon(execution *self) {
    g_clear_pointer(&self->fetched, fetched_images_free);
    g_clear_pointer(&self->staged, staged_call_free);
}

void execute_case(const binding_caller *via, const device_queue *where, const blas_case *call,
                  outcome *result) {
    execution one = {via, where, *call, result};
    execute_stage(&one);
    execute_feed(&one);
    execute_judge(&one);
}
