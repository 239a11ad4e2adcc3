#include "status_check.h"

#include "expected_status.h"
#include "library.h"
#include "storage.h"

#include <clblast_c.h>
#include <string.h>

void status_break_argument(const blas_case *call, call_value *value) {
    static void *const no_queue = NULL;
    const argument *which = call->broken;
    switch (call->breakage) {
    case BREAK_SHORT:
        if (which->part == PART_STEP)
            value->integer = storage_of(call, which->operand).minimum_step - 1;
        else if (which->type != ARGUMENT_BUFFER)
            value->count = 1;
        break;
    case BREAK_NULL:
        value->pointer = which->type == ARGUMENT_QUEUE ? (void *)&no_queue : NULL;
        break;
    case BREAK_ABSENT:
        *value = (call_value){.absent = true};
        break;
    case BREAK_WRAP:
    case BREAK_NEGATIVE:
        *(which->type == ARGUMENT_SIZES ? (size_t *)value->pointer : &value->integer) = SIZE_MAX;
        break;
    default:
        value->integer = 0;
    }
}

bool status_call_is_hazardous(const blas_case *call) {
    if (call->breakage == BREAK_SHORT)
        return call->broken->type == ARGUMENT_SIZES;
    if (call->breakage == BREAK_ZERO)
        return parameter_is_window(call->broken->parameter->kind) ||
               call->broken->type == ARGUMENT_OPTION;
    return call->breakage && call->broken->type != ARGUMENT_QUEUE;
}

static char *describe_breakage(const blas_case *call) {
    static const char *const how[] = {[BREAK_ZERO] = "is 0",
                                      [BREAK_SHORT] = "is too short",
                                      [BREAK_NULL] = "is a null handle",
                                      [BREAK_ABSENT] = "is null",
                                      [BREAK_WRAP] = "is 2^64 - 1",
                                      [BREAK_NEGATIVE] = "is -1"};
    return g_strdup_printf("%s %s", call->broken->name, how[call->breakage]);
}

static void wrong_status(const call_result *returned, const char *what, const char *wanted,
                         outcome *result) {
    g_autofree char *number = g_strdup_printf("%d", returned->status);
    outcome_fail(result, FAILURE_STATUS, number,
                 returned->status_was_thrown ? "%s threw a C++ exception, which ends a C program, "
                                               "with the status %s; it should have ended in %s"
                                             : "%s returned %s, not %s",
                 what, library_status_text(returned->status), wanted);
}

bool status_expect(const call_result *returned, int status, const char *what, outcome *result) {
    if (returned->exception)
        outcome_fail(result, FAILURE_EXCEPTION, "thrown", "%s threw %s", what, returned->exception);
    else if (returned->status != status)
        wrong_status(returned, what, library_status_text(status), result);
    return !returned->exception && returned->status == status;
}

/* What the library answers to a list that is too short depends on the memory behind it. */
static bool counts_as_accepted(const blas_case *call, const call_result *returned) {
    return returned->status == CLBlastSuccess ||
           (call->breakage == BREAK_SHORT && case_argument_is_list(call, call->broken));
}

static void judge_exception(const blas_case *call, const call_result *returned, const char *wanted,
                            outcome *result) {
    g_autofree char *breakage = describe_breakage(call);
    if (!returned->exception)
        outcome_fail(result,
                     counts_as_accepted(call, returned) ? FAILURE_ACCEPTED : FAILURE_EXCEPTION,
                     call->broken->name, "%s, but the call threw nothing and returned %s", breakage,
                     library_status_text(returned->status));
    else if (!strstr(returned->exception, wanted))
        outcome_fail(result, FAILURE_EXCEPTION, "thrown", "%s, and the call threw %s, not %s",
                     breakage, returned->exception, wanted);
}

/* The exception for an argument that the binding must not pass on; NULL if the library gets it. */
static const char *objection_of(const binding_caller *via, const blas_case *call) {
    if (via->throws && call->breakage == BREAK_ABSENT)
        return via->throws->for_absent;
    bool is_array = call->broken->part == PART_SCALAR || call->broken->type == ARGUMENT_SIZES;
    return via->throws && call->breakage == BREAK_SHORT && is_array ? via->throws->for_short_array
                                                                    : NULL;
}

static char *exception_for_status(const binding_caller *via, int status) {
    g_autofree char *name = status != ANY_REFUSAL && via->constant_name
                                ? via->constant_name("CLBlastStatusCode", status)
                                : NULL;
    return g_strconcat(via->throws->for_status, name, NULL);
}

static void judge_as_cblas(const blas_case *call, const call_result *returned, outcome *result) {
    g_autofree char *breakage = describe_breakage(call);
    if (returned->exception || returned->status_was_thrown)
        outcome_fail(result, FAILURE_EXCEPTION, "thrown",
                     "%s, and the call threw a C++ exception (%s), which ends a C program; CBLAS "
                     "calls cblas_xerbla",
                     breakage,
                     returned->exception ? returned->exception
                                         : library_status_text(returned->status));
    else if (returned->status == CLBlastSuccess)
        outcome_fail(result, FAILURE_ACCEPTED, call->broken->name,
                     "%s, but the call returned without calling cblas_xerbla", breakage);
}

/* Such a binding has no status, and its offsets have a sign. */
static void judge_by_exception(const blas_case *call, const call_result *returned,
                               const char *wanted, outcome *result) {
    blas_case worded = *call;
    worded.breakage = call->breakage == BREAK_WRAP ? BREAK_NEGATIVE : call->breakage;
    g_autofree char *breakage = describe_breakage(&worded);
    if (returned->exception)
        judge_exception(&worded, returned, wanted, result);
    else
        outcome_fail(result, FAILURE_ACCEPTED, call->broken->name, "%s, but the call threw no %s",
                     breakage, wanted);
}

static void judge_broken(const blas_case *call, const binding_caller *via,
                         const call_result *returned, outcome *result) {
    const char *objection = objection_of(via, call);
    if (objection) {
        judge_exception(call, returned, objection, result);
        return;
    }
    int statuses[3] = {0};
    expected_statuses(call, statuses);
    if (call->throwing && via->throws) {
        g_autofree char *wanted = exception_for_status(via, statuses[0]);
        judge_exception(call, returned, wanted, result);
        return;
    }
    if (returned->exception && call->breakage == BREAK_NEGATIVE)
        return;
    g_autofree char *breakage = describe_breakage(call);
    g_autofree char *what = g_strconcat(breakage, ", and the call", NULL);
    if (!returned->exception && returned->status == CLBlastSuccess)
        outcome_fail(result, FAILURE_ACCEPTED, call->broken->name, "%s, but the call succeeded",
                     breakage);
    else if (returned->exception || (statuses[0] != ANY_REFUSAL && returned->status != statuses[1]))
        status_expect(returned, statuses[0], what, result);
}

static bool says_unimplemented(const call_result *returned) {
    return returned->exception ? g_str_has_suffix(returned->exception, "CLBlastNotImplemented")
                               : returned->status == CLBlastNotImplemented;
}

bool status_judge(const blas_case *call, const binding_caller *via, const call_result *returned,
                  outcome *result) {
    bool as_cblas = binding_can(via->about, CAN_CBLAS);
    if (case_may_be_refused(call) && (returned->exception || returned->status != CLBlastSuccess))
        return false;
    if (!as_cblas && call->function->routine->unimplemented && says_unimplemented(returned)) {
        outcome_note(result, "returns CLBlastNotImplemented, as documented");
        result->unimplemented = true;
        return false;
    }
    if (!call->breakage && binding_can(via->about, CAN_ANY_BLAS) && returned->status) {
        outcome_fail(result, FAILURE_STATUS, "refused", "the call is valid, but was refused");
        return false;
    }
    if (!call->breakage)
        return status_expect(returned, CLBlastSuccess, "the call", result);
    if (via->about->exception_for)
        judge_by_exception(call, returned, via->about->exception_for(call), result);
    else if (as_cblas)
        judge_as_cblas(call, returned, result);
    else
        judge_broken(call, via, returned, result);
    return false;
}
