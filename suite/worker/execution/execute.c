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

void execute_finish(const staged_call *staged, const device_queue *where, outcome *result) {
    bool computed = staged_call_judge_status(staged, result);
    bool accepted = !staged->returned.exception && staged->returned.status == CLBlastSuccess;
    /* An invalid call that was accepted has no right result, and is a finding already. */
    g_autofree char *leniency = computed ? demands_describe(staged->problem) : NULL;
    if (leniency)
        outcome_note(result, "%s", leniency);
    if (computed == accepted && (accepted || !staged->via->leaves_refused_call))
        staged_call_judge_buffers(staged, where->queue, computed, result);
    else
        queue_finish(where->queue, result);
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

void execute_case(const binding_caller *via, const device_queue *where, const blas_case *call,
                  outcome *result) {
    if (!execute_prepare(via, where, call, result))
        return;
    if (call->event != EVENT_NULL) {
        events_run(via, where, call, result);
        return;
    }
    g_autoptr(staged_call) staged = staged_call_new(via, where, call, result);
    if (!staged)
        return;
    if (where->spares)
        staged_call_supply_scratch(staged, where);
    staged_call_make(staged, where->queue);
    if (exceeded_limits(staged)) {
        outcome_skip(
            result,
            "once compiled, the set needs more registers or local memory than the device has");
        result->skips_test = true;
        clFinish(where->queue);
        return;
    }
    execute_finish(staged, where, result);
    if (call->tuning || call->define)
        override_verify(call, result);
}

void execute_without_kernels(const binding_caller *via, const device_queue *where,
                             const blas_case *call, outcome *result) {
    g_autoptr(staged_call) staged = execute_prepare(via, where, call, result)
                                        ? staged_call_new_blank(via, where, call, result)
                                        : NULL;
    if (!staged)
        return;
    staged->meddling.withhold_kernels = true;
    staged_call_make(staged, where->queue);
    queue_finish(where->queue, result);
    staged_call_note_kernels(staged, result);
}
