/* Does CLBlastOverrideParameters refuse what it must, and stay usable afterwards? */
#include "library.h"
#include "override.h"
#include "scenario.h"

#include <clblast_c.h>

#define VALID "Xaxpy:VW=1,WGS=64,WPT=2"

/* Fills `values`, which point into the array returned. */
static GPtrArray *override_of(const scenario_context *self, const char *text, call_value *values) {
    GPtrArray *overrides = case_overrides(&(blas_case){.tuning = text});
    override_values(overrides->pdata[0], self->device, &precisions[PRECISION_S], values);
    return overrides;
}

static void expect(const scenario_context *self, const char *text, int status, const char *label) {
    call_value values[MAX_ARGUMENTS];
    g_autoptr(GPtrArray) overrides = override_of(self, text, values);
    scenario_call(self, "overrideparameters", values, status, label);
}

void check_override_refusals(const scenario_context *self) {
    const device_queue *where = scenario_queue(self);
    if (!where)
        return;
    expect(self, "NoSuchKernel:VW=1,WGS=64,WPT=2", CLBlastInvalidOverrideKernel,
           "an override of an unknown kernel");
    expect(self, "Xaxpy:VW=1,WGS=64", CLBlastMissingOverrideParameter,
           "an override that lacks a parameter");
    expect(self, "Xaxpy:VW=1,WGS=64,OTHER=2", CLBlastMissingOverrideParameter,
           "an override with a misspelt parameter");
    scenario_compute(self, where, "saxpy", "after refused overrides");
    expect(self, VALID, CLBlastSuccess, "a valid override");
    scenario_compute(self, where, "saxpy", "after a valid override");
}

static void expect_thrown(const scenario_context *self, const call_value *values, const char *name,
                          const char *how) {
    const function *called = function_find("overrideparameters");
    channel_sign_of_life();
    call_result returned = self->via->call(called, values, NULL);
    g_autofree char *exception = returned.exception;
    self->result->calls++;
    if (!exception)
        outcome_fail(self->result, FAILURE_ACCEPTED, name,
                     "%s %s, but the call threw nothing and returned %s", name, how,
                     library_status_text(returned.status));
}

static void break_each(const scenario_context *self, bool shorten) {
    const function *called = function_find("overrideparameters");
    for (size_t i = 0; self->via->has(called) && i < called->argument_count; i++) {
        call_value values[MAX_ARGUMENTS];
        g_autoptr(GPtrArray) overrides = override_of(self, VALID, values);
        if (shorten ? !values[i].count : !values[i].pointer)
            continue;
        values[i].absent = !shorten;
        /* Far past the end, so that what is read there is no leftover of an earlier call. */
        values[3].integer += shorten ? 5 : 0;
        expect_thrown(self, values, called->arguments[i].name,
                      shorten ? "is shorter than num_parameters" : "is null");
    }
    if (self->result->calls == 0)
        outcome_skip(self->result, "the binding lacks %s", called->symbol);
}

void check_override_null_references(const scenario_context *self) {
    break_each(self, false);
}

void check_override_short_lists(const scenario_context *self) {
    break_each(self, true);
}
