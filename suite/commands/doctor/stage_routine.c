/* One real routine, and what the evidence says if it fails. */
#include "calls.h"

#include "files.h"
#include "fitting_set.h"
#include "host_library.h"
#include "other_devices.h"
#include "own_parameters.h"
#include "system.h"

#define SECOND_DEVICE_TEST "devices.direct.sscal.second_of_three"

enum { MOST_STATUSES = 5 };

/* What a status tells by itself. None tells whose fault it is. */
static const struct {
    int statuses[MOST_STATUSES];
    const char *meaning;
    bool smaller_groups_may_help;
} meanings[] = {
    {{-11, -43, -3},
     "The driver's compiler refuses CLBlast's kernel, though it builds a tiny one."},
    {{-54, -55, -53, -2046, -5}, "The driver refuses to start the kernel for its size.", true},
    {{-4, -6}, "The device or the host has run out of memory."},
    {{-2041}, "CLBlast's database has no parameters for this device."},
    {{0}, "The device runs a tiny kernel, but not this call."},
};

static size_t row_of_status(int status) {
    size_t row = 0;
    for (; meanings[row].statuses[0]; row++)
        for (size_t i = 0; status && i < MOST_STATUSES; i++)
            if (meanings[row].statuses[i] == status)
                return row;
    return row;
}

/* Each of these is true if it has found the cause. Otherwise it adds what it tried. */

/* A driver may allow a kernel smaller work-groups than it states for the device. */
static bool try_smaller_groups(const examination *self, worker_call made, fault *found) {
    enum { STEP = 4 };
    worker_settings settings = calls_settings(made.tested, made.where);
    g_autoptr(device_parameters) picked = own_parameters_ask(&settings, self->timeout);
    g_autoptr(GPtrArray) sets = device_parameters_for(picked, made.call.function);
    if (sets->len == 0)
        return false;
    const tuning_set *own = sets->pdata[0];
    tuning_set set = *own;
    for (size_t items = set.kernel->needs(set.values).work_items / STEP;
         items && fitting_set_shrink(&set, items, made.where->local_memory); items /= STEP) {
        made.call.tuning = tuning_set_text(&set);
        if (calls_make(&made).problem)
            continue;
        found->id = "parameters-exceed-device";
        found->cause = phrase("The driver refuses %s, though it states that it allows work-groups "
                              "of %zu. Other kernels may fare the same.",
                              tuning_set_text(own), made.where->most_work_items);
        found->fix = phrase("Before the first call, give %s to CLBlastOverrideParameters.\n"
                            "CLBlast's tuners find sets that run for the other kernels.",
                            made.call.tuning);
        fault_tried(found, phrase("With that set, the call is right.\n%s", calls_replay(&made)));
        return true;
    }
    fault_tried(found, "It also fails with smaller work-groups.");
    return false;
}

static bool try_system_library(const examination *self, worker_call made, fault *found) {
    const char *other = host_library_find(SYSTEM_CLBLAST, NULL, NULL);
    if (!other || files_are_one(files_identify(other), files_identify(self->library)))
        return false;
    target with_other = *made.tested;
    with_other.library = (char *)other;
    made.tested = &with_other;
    if (calls_make(&made).problem) {
        fault_tried(found, phrase("It also fails with %s.", other));
        return false;
    }
    found->cause = "It lies in this build of CLBlast, or in how it fits this driver.";
    found->fix = phrase("Use %s.\n%s", other, found->fix);
    fault_tried(found, phrase("With %s, the call is right on the same device.", other));
    return true;
}

static void explain(examination *self, const worker_call *made, call_verdict came) {
    size_t row = row_of_status(came.status);
    fault found = {
        "routine-fails",
        phrase("SSCAL on %s %s: %s", made->where->id, made->where->name, came.problem),
        phrase("Unknown. %s That does not tell whether CLBlast or the driver is at fault.",
               meanings[row].meaning),
        phrase("To repeat the call, or with --emit c to get a program for a bug report:\n%s",
               calls_replay(made))};
    attempt again = calls_attempt(made);
    bool explained =
        trial_of_variables(self, &again, &found) ||
        (meanings[row].smaller_groups_may_help && try_smaller_groups(self, *made, &found)) ||
        try_system_library(self, *made, &found);
    if (!explained && self->working->len)
        fault_tried(&found, phrase("On %s, the call is right.",
                                   ((const device *)self->working->pdata[0])->id));
    stage_add_fault(self->stage, found);
}

static void check_second_device(examination *self) {
    selection chosen = {
        .tier = TIER_FULL, .ids = (char *[]){SECOND_DEVICE_TEST, NULL}, .seed = CASE_DEFAULT_SEED};
    g_autoptr(GPtrArray) tests = plan_tests(&chosen, NULL);
    worker_settings where = calls_settings(self->tested, self->working->pdata[0]);
    g_autoptr(session) job = session_new(self->tested, &where);
    call_verdict came =
        calls_judge(other_devices_run_scenario(job, self->tested, &where, tests->pdata[0]));
    if (came.kind != FAILURE_KIND_COUNT)
        stage_notice(self->stage, "cache-mixes-contexts",
                     phrase("SSCAL is right on one device, but not on several in one process: %s",
                            came.problem),
                     "CLBlast's cache gives a program that was built for one context to another. "
                     "A restart hides it.",
                     "Update CLBlast. Until then, call CLBlastClearCache before you change to "
                     "another device or context.");
    else if (!came.problem)
        stage_fact(self->stage, "SSCAL is right on three devices in one process");
}

bool stage_worker(examination *self) {
    self->tested = calls_open(self, BINDING_REFERENCE, &self->tested_options);
    if (self->tested)
        stage_fact(self->stage, "the tests can start");
    return self->tested != NULL;
}

bool stage_routine(examination *self) {
    g_autoptr(GPtrArray) fitting = self->working;
    g_autofree call_verdict *verdicts = g_new0(call_verdict, fitting->len);
    self->working = g_ptr_array_new();
    worker_call made = {self->tested, .via = BINDING_REFERENCE, .call = calls_sample()};
    for (guint i = 0; i < fitting->len; i++) {
        made.where = fitting->pdata[i];
        verdicts[i] = calls_make(&made);
        if (verdicts[i].problem)
            continue;
        g_ptr_array_add(self->working, fitting->pdata[i]);
        stage_fact(self->stage, "SSCAL is right on %s", made.where->id);
    }
    for (guint i = 0; i < fitting->len; i++) {
        made.where = fitting->pdata[i];
        if (verdicts[i].problem)
            explain(self, &made, verdicts[i]);
    }
    if (self->working->len == self->usable->len)
        check_second_device(self);
    return self->stage->faults->len == 0;
}
