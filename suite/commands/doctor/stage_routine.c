/* One real routine, by the workers that `run` uses. */
#include "stages.h"

#include "case_text.h"
#include "other_devices.h"
#include "replay_command.h"

#define CALL "sscal n=67 alpha=3"
#define SECOND_DEVICE_TEST "devices.direct.sscal.second_of_three"

/* The first thing that is wrong, or NULL. Takes the outcome, which is NULL after an interrupt. */
static const char *problem_in(outcome *taken) {
    g_autoptr(outcome) result = taken;
    if (!result)
        return "interrupted";
    return result->findings->len ? phrase("%s", ((finding *)result->findings->pdata[0])->text)
                                 : NULL;
}

static bool check_call(examination *self, const target *tested, const worker_settings *where,
                       binding_id via) {
    blas_case call;
    case_parse(CALL, &call, NULL);
    g_autoptr(session) job = session_new(tested, where);
    outcome *result = session_run_case(job, via, &call);
    const char *skipped =
        result && result->skipped ? phrase("it could not be called: %s", result->skipped) : NULL;
    const char *problem = problem_in(result);
    problem = problem ? problem : skipped;
    g_autofree char *replay = replay_command(tested, where, via, CALL);
    return !problem ||
           stage_fault(self->stage, "routine-fails",
                       phrase("SSCAL by the %s binding on %s %s: %s", binding_words[via],
                              where->device->id, where->device->name, problem),
                       via != BINDING_REFERENCE
                           ? phrase("The direct call is right, so the fault lies in %s.",
                                    bindings[via]->title)
                           : "The device runs a tiny kernel, so the fault lies in CLBlast, or in "
                             "how the driver compiles it.",
                       phrase("Try another release of it. To repeat the call:\n%s", replay));
}

static void check_second_device(examination *self, const target *tested,
                                const worker_settings *where) {
    selection chosen = {
        .tier = TIER_FULL, .ids = (char *[]){SECOND_DEVICE_TEST, NULL}, .seed = CASE_DEFAULT_SEED};
    g_autoptr(GPtrArray) tests = plan_tests(&chosen, NULL);
    g_autoptr(session) job = session_new(tested, where);
    outcome *result = other_devices_run_scenario(job, tested, where, tests->pdata[0]);
    bool skipped = result && result->skipped;
    const char *problem = problem_in(result);
    if (problem)
        stage_notice(
            self->stage, "cache-mixes-contexts",
            phrase("SSCAL is right on one device, but not on several in one process: %s", problem),
            "CLBlast's cache gives a program that was built for one context to another. "
            "A restart hides it.",
            "Update CLBlast. Until then, call CLBlastClearCache before you change to "
            "another device or context.");
    else if (!skipped)
        stage_fact(self->stage, "SSCAL is right on three devices in one process");
}

/* The reference binding comes first, since a fault there is none of the others'. */
static void check_device(examination *self, const target *tested, const worker_settings *where) {
    g_autoptr(GString) ways = g_string_new("directly");
    FOR_EACH_BINDING (id) {
        if (!tested->bindings[id].loaded)
            continue;
        if (!check_call(self, tested, where, id))
            return;
        if (id != BINDING_REFERENCE)
            g_string_append_printf(ways, " and through %s", bindings[id]->title);
    }
    stage_fact(self->stage, "SSCAL is right on %s, %s%s", where->device->id, ways->str,
               self->fit_bindings ? "" : "; no binding was run");
}

bool stage_routine(examination *self) {
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    FOR_EACH_IN (device, each, self->usable)
        g_ptr_array_add(ids, each->id);
    g_ptr_array_add(ids, NULL);
    bool machine_at_fault = false;
    target_options options = *self->options;
    options.devices = (char **)ids->pdata;
    options.bindings = 1U << BINDING_REFERENCE | self->fit_bindings;
    g_autoptr(GError) error = NULL;
    g_autoptr(target) tested =
        target_open(&options, self->compile_timeout, &machine_at_fault, &error);
    if (!tested)
        return stage_fault(self->stage, "worker-does-not-start", error->message,
                           "The parts work one by one, but the tests cannot start with them.",
                           "Mend what the message names, or build clblast-conform again here.");
    worker_settings where = {.library = tested->library,
                             .bindings = tested->bindings,
                             .fast_compile = true,
                             .seed = CASE_DEFAULT_SEED};
    for (guint i = 0; i < tested->devices->len; i++) {
        where.device = tested->devices->pdata[i];
        check_device(self, tested, &where);
    }
    where.device = tested->devices->pdata[0];
    if (self->stage->faults->len == 0)
        check_second_device(self, tested, &where);
    FOR_EACH_BINDING (id)
        if (channel_text(tested->bindings[id].loaded, "unconverted"))
            stage_fact(self->stage, "%s", channel_text(tested->bindings[id].loaded, "unconverted"));
    return self->stage->faults->len == 0;
}
