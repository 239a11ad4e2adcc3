/* The parameters that CLBlast picks for each device, against that device's limits. */
#include "calls.h"

#include "fitting_set.h"
#include "own_parameters.h"
#include "plan.h"
#include "session.h"

#include <string.h>

enum { MOST_CASES = 8 };

/* A kernel whose parameters do not fit, in some precisions. */
typedef struct {
    const tuning_set *own; /* of the first of those */
    const char *letters, *why;
    const char *fitting; /* for all of them, as a case's `tuning` has it; or NULL */
} misfit;

static void add_if_misfit(GArray *all, const device_parameters *picked, const kernel_family *kernel,
                          const device *where) {
    misfit found = {.letters = ""};
    const precision *widest = NULL;
    for (const precision *type = precisions; type < precisions + PRECISION_COUNT; type++) {
        const tuning_set *own = device_parameters_of(picked, kernel, type);
        const char *excess = own ? interned(tuning_set_excess(own, type, where->most_work_items,
                                                              where->local_memory))
                                 : NULL;
        if (!excess)
            continue;
        found = (misfit){found.own ? found.own : own, phrase("%s%s", found.letters, type->letter),
                         text_or(found.why, excess)};
        if (!widest ||
            type->components * type->component_size > widest->components * widest->component_size)
            widest = type;
    }
    if (!found.own)
        return;
    tuning_set smaller = *found.own;
    smaller.precision = widest;
    if (fitting_set_shrink(&smaller, where->most_work_items, where->local_memory))
        found.fitting = tuning_set_text(&smaller);
    g_array_append_val(all, found);
}

static const function *sample_of(const tuning_set *set) {
    FOR_EACH (const function, called, function_table())
        if (called->routine && called->precision == set->precision &&
            kernel_is_sample(set->kernel->sample, called, true))
            return called;
    g_assert_not_reached();
}

/* A call that the library refuses with its own parameters. The needs of a set are reckoned from
   its values, so only this shows that they are too great. */
static const char *find_refused(worker_call *made, const tuning_set *own) {
    g_autoptr(test) spanning = plan_test_of_set(sample_of(own), own);
    g_autoptr(GArray) cases = plan_cases(spanning, TIER_QUICK, CASE_DEFAULT_SEED);
    worker_settings settings = calls_settings(made->tested, made->where);
    g_autoptr(session) job = session_new(made->tested, &settings);
    for (guint i = 0; i < MIN(cases->len, MOST_CASES); i++) {
        made->call = g_array_index(cases, blas_case, i);
        /* What follows the set itself sends a GEMM to its kernel. */
        const char *choice = strchr(text_or(made->call.tuning, ""), ';');
        made->call.tuning = choice ? g_intern_string(choice + 1) : NULL;
        call_verdict came = calls_judge(session_run_case(job, made->via, &made->call));
        if (came.status || came.kind == FAILURE_CRASH)
            return came.problem;
    }
    return NULL;
}

static const char *try_fitting_sets(worker_call made, const GArray *all) {
    const function *called = made.call.function;
    g_autoptr(GString) tuning = g_string_new(made.call.tuning);
    FOR_EACH (const misfit, each, all)
        if (each->fitting && strstr(each->letters, called->precision->letter) &&
            routine_runs_kernel(called->routine, each->own->kernel->name))
            text_join(tuning, ";", "%s", each->fitting);
    made.call.tuning = tuning->len ? g_intern_string(tuning->str) : NULL;
    const char *problem = calls_make(&made).problem;
    return problem ? phrase("With these sets, that call still fails: %s", problem)
                   : phrase("With these sets, that call is right. No other was made.\n%s",
                            calls_replay(&made));
}

static const char *listing(const GArray *all) {
    g_autoptr(GString) text = g_string_new(NULL);
    FOR_EACH (const misfit, each, all)
        g_string_append_printf(
            text, "\n  %-5s %s", each->letters,
            text_or(each->fitting, phrase("%s: no set fits", each->own->kernel->name)));
    return g_intern_string(text->str);
}

static void report_misfits(examination *self, const worker_call *refused, const char *problem,
                           const misfit *shown, const GArray *all) {
    const device *where = refused->where;
    fault found = {
        "parameters-exceed-device",
        phrase("%s on %s %s: %s", refused->call.function->symbol, where->id, where->name, problem),
        phrase("CLBlast picks parameters without regard to the device's limits, and "
               "those of %u %s exceed them.\nFor %s, %s.",
               all->len, all->len == 1 ? "kernel" : "kernels", tuning_set_text(shown->own),
               shown->why),
        phrase("Before the first call, give these sets to CLBlastOverrideParameters, in "
               "these precisions:%s",
               listing(all)),
        try_fitting_sets(*refused, all)};
    fault by_variable = found;
    attempt again = calls_attempt(refused);
    if (trial_of_variables(self, &again, &by_variable) && by_variable.id != found.id) {
        found.cause = phrase("%s\n%s", found.cause, by_variable.cause);
        found.fix = phrase("%s\nOr keep the limit. %s", by_variable.fix, found.fix);
        fault_tried(&found, by_variable.tried);
    }
    stage_add_fault(self->stage, found);
}

/* False if the sample call cannot run there. */
static bool check_device(examination *self, const device *where) {
    worker_settings settings = calls_settings(self->tested, where);
    g_autoptr(device_parameters) picked = own_parameters_ask(&settings, self->timeout);
    g_autoptr(GArray) all = g_array_new(false, false, sizeof(misfit));
    FOR_EACH_KERNEL (kernel)
        add_if_misfit(all, picked, kernel, where);
    const function *sample = calls_sample().function;
    g_autoptr(GPtrArray) known = device_parameters_for(picked, sample);
    stage_fact(self->stage, "%s allows work-groups of %zu and %zu KiB of local memory%s", where->id,
               where->most_work_items, where->local_memory >> 10,
               all->len     ? ""
               : known->len ? ", and CLBlast's parameters fit"
                            : "; CLBlast did not show its parameters");
    FOR_EACH (const misfit, each, all) {
        worker_call made = {self->tested, where, BINDING_REFERENCE};
        const char *problem = find_refused(&made, each->own);
        if (problem) {
            report_misfits(self, &made, problem, each, all);
            return each->own != (known->len ? known->pdata[0] : NULL);
        }
        stage_fact(self->stage, "%s runs, though %s", tuning_set_text(each->own), each->why);
    }
    return true;
}

bool stage_limits(examination *self) {
    FOR_EACH_IN (device, each, self->tested->devices)
        if (check_device(self, each))
            g_ptr_array_add(self->working, each);
    return self->working->len > 0;
}
