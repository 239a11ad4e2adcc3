/* Does CLBlastOverrideParameters refuse what it must, and stay usable afterwards? */
#include "override.h"
#include "scenario.h"
#include "worker.h"

#include <clblast_c.h>

#define VALID "Xaxpy:VW=1,WGS=64,WPT=2"

/* Fills `values`, which point into the array returned. */
static GPtrArray *override_of(const char *text, call_value *values) {
    GPtrArray *overrides = case_overrides(&(blas_case){.tuning = text});
    override_values(overrides->pdata[0], worker_device(), &precisions[PRECISION_S], values);
    return overrides;
}

static void expect(const scene *self, const char *text, int status, const char *label) {
    call_value values[MAX_ARGUMENTS];
    g_autoptr(GPtrArray) overrides = override_of(text, values);
    scene_call(self, "overrideparameters", values, status, label);
}

static void refusals(const scene *self) {
    const place *where = worker_place(self->result);
    if (!where)
        return;
    expect(self, "NoSuchKernel:VW=1,WGS=64,WPT=2", CLBlastInvalidOverrideKernel,
           "an override of an unknown kernel");
    expect(self, "Xaxpy:VW=1,WGS=64", CLBlastMissingOverrideParameter,
           "an override that lacks a parameter");
    expect(self, "Xaxpy:VW=1,WGS=64,OTHER=2", CLBlastMissingOverrideParameter,
           "an override with a misspelt parameter");
    scene_compute(self, where, "saxpy", "after refused overrides");
    expect(self, VALID, CLBlastSuccess, "a valid override");
    scene_compute(self, where, "saxpy", "after a valid override");
}

static void expect_thrown(const scene *self, const call_value *values, const char *name,
                          const char *how) {
    const function *called = function_find("overrideparameters");
    worker_heartbeat();
    call_result returned = self->via->call(called, values, false);
    g_autofree char *exception = returned.exception;
    self->result->calls++;
    if (!exception)
        outcome_fail(self->result, FAILURE_ACCEPTED, name,
                     "%s %s, but the call threw nothing and returned %s", name, how,
                     worker_status_text(returned.status));
}

static void break_each(const scene *self, bool shorten) {
    const function *called = function_find("overrideparameters");
    for (size_t i = 0; self->via->has(called) && i < called->argument_count; i++) {
        call_value values[MAX_ARGUMENTS];
        g_autoptr(GPtrArray) overrides = override_of(VALID, values);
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

static void null_references(const scene *self) {
    break_each(self, false);
}

static void short_arrays(const scene *self) {
    break_each(self, true);
}

const scenario_code override_scenarios[] = {
    {"tuning.refusals", refusals},
    {"arguments.null_references", null_references},
    {"arguments.short_arrays", short_arrays},
    {NULL},
};
