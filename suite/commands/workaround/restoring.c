/* Brings back an older library's parameters where they are faster and right. */
#include "bench.h"
#include "interrupt.h"
#include "plan_speed.h"
#include "safe_sets.h"
#include "set_checks.h"
#include "set_timing.h"
#include "wording.h"

#include <math.h>

#define LIMIT (1 + USUAL_THRESHOLD / 100.0)
/* One round is a rough measure, so a call is looked into from half the threshold on. */
#define SUSPICIOUS (1 + USUAL_THRESHOLD / 200.0)
#define LEAST_GAIN 1.05

/* One timed call, against the older library: with the cures alone, and with the restored sets. */
typedef struct {
    test *which;
    const speed_record *before, *after; /* NULL if it could not be timed */
    bool wrong, stale;
} timed_call;

typedef struct {
    workaround *whole;
    const target *old;
    GArray *calls;      /* timed_call */
    GPtrArray *sets;    /* tuning_set: the older library's that are still in question */
    GPtrArray *reports; /* which own the records */
} restoring;

static const tuning_set *own_set(const restoring *self, const tuning_set *like) {
    return device_parameters_of(self->whole->real->parameters, like->kernel, like->precision);
}

/* Whether it brings out a defect that the device's own set, or its cure, keeps out of. */
static bool is_exposed(const restoring *self, const tuning_set *set) {
    g_autoptr(GArray) near = safe_sets_near(set);
    const tuning_set *other = near->len ? &g_array_index(near, tuning_set, 0) : own_set(self, set);
    FOR_EACH_IN (const defect, known, self->whole->request.tested->defects)
        FOR_EACH_IN (const function, called, self->whole->functions)
            if (workaround_affects(self->whole, known, &self->whole->real_name) &&
                safe_sets_only_with(set, other, known, called))
                return true;
    return false;
}

/* Times the stale calls with the cures and the sets in question, which come first and so prevail.
 */
static bool time_calls(restoring *self, bool decide, GError **error) {
    g_autoptr(GPtrArray) tests = g_ptr_array_new(), applied = g_ptr_array_new();
    g_ptr_array_extend(applied, self->sets, NULL, NULL);
    g_ptr_array_extend_and_steal(applied, workaround_sets(self->whole));
    FOR_EACH (timed_call, each, self->calls) {
        plan_speed_tune(each->which, applied);
        if (each->stale)
            g_ptr_array_add(tests, each->which);
    }
    if (tests->len == 0)
        return true;
    report *timed = set_timing_run(self->whole, tests, self->old, decide, error);
    if (!timed)
        return false;
    g_ptr_array_add(self->reports, timed);
    void **results = ((const suite_result *)timed->suites->pdata[0])->results->pdata;
    FOR_EACH (timed_call, each, self->calls) {
        const test_result *result = each->stale ? *results++ : NULL;
        each->after = result ? result->speed : each->after;
        each->wrong = result ? !result->speed && result_is_wrong(result) : each->wrong;
        each->stale = false;
    }
    return true;
}

static bool looks_slower(const speed_record *record) {
    return record && record->ratio > SUSPICIOUS && record->ratio_low > 1;
}

static bool differs(const restoring *self, const tuning_set *set) {
    g_autoptr(GPtrArray) chosen = workaround_sets(self->whole);
    return own_set(self, set) && !tuning_sets_equal(own_set(self, set), set) &&
           !tuning_sets_contain(chosen, set);
}

/* With another threshold, a product may run any of its kernels. */
static void suspect(restoring *self, const device_parameters *old, const timed_call *call) {
    g_autoptr(GPtrArray) sets = device_parameters_for(old, call->which->function);
    bool other_choice = false;
    FOR_EACH_IN (const tuning_set, set, sets)
        other_choice |= !*set->kernel->launches && differs(self, set);
    FOR_EACH_IN (tuning_set, set, sets)
        if (differs(self, set) && !g_ptr_array_find(self->sets, set, NULL) &&
            (other_choice || set_timing_shapes(set, call->which, call->before)))
            g_ptr_array_add(self->sets, set);
}

static bool shapes(const tuning_set *set, const timed_call *call) {
    return set_timing_shapes(set, call->which, call->before) ||
           set_timing_shapes(set, call->which, call->after);
}

static void mark_stale(restoring *self, const tuning_set *set) {
    FOR_EACH (timed_call, each, self->calls)
        each->stale |= each->before && shapes(set, each);
}

static void drop(restoring *self, guint position, const char *reason) {
    workaround_remark(self->whole, "The older library's set for %s is not restored: %.*s",
                      workaround_set_title(self->sets->pdata[position]), (int)strcspn(reason, "\n"),
                      reason);
    g_ptr_array_remove_index(self->sets, position);
}

static bool keep_right(restoring *self, GPtrArray *checks, GError **error) {
    for (guint i = self->sets->len; i-- > 0;) {
        if (is_exposed(self, self->sets->pdata[i]))
            drop(self, i, "a known defect follows from it.");
        else
            set_checks_add(checks, self->sets->pdata[i], self->whole->devices);
    }
    if (!set_checks_run(self->whole, checks, error))
        return false;
    for (guint i = self->sets->len; i-- > 0;) {
        const char *reason = NULL;
        if (set_checks_standing(checks, self->sets->pdata[i], self->whole->devices, &reason) !=
            SET_RIGHT)
            drop(self, i, reason);
    }
    return true;
}

/* A set must help a call that was slower, and all its calls on the whole. NULL if it does. */
static const char *objection(const restoring *self, const tuning_set *set) {
    double logarithms = 0;
    bool helps = false;
    FOR_EACH (timed_call, each, self->calls) {
        if (each->before && each->wrong && shapes(set, each))
            return "a timed call went wrong with it.";
        if (!each->before || !each->after || !shapes(set, each))
            continue;
        double gain = each->before->ratio / each->after->ratio;
        logarithms += log(gain);
        helps |= looks_slower(each->before) && gain > LEAST_GAIN;
    }
    return helps && logarithms > 0 ? NULL : "it is no faster.";
}

static bool keep_faster(restoring *self, GError **error) {
    FOR_EACH_IN (const tuning_set, set, self->sets)
        mark_stale(self, set);
    for (guint count = 0; count != self->sets->len;) {
        count = self->sets->len;
        if (!time_calls(self, true, error))
            return false;
        for (guint i = count; i-- > 0;) {
            const char *reason = objection(self, self->sets->pdata[i]);
            if (!reason)
                continue;
            mark_stale(self, self->sets->pdata[i]);
            drop(self, i, reason);
        }
    }
    return true;
}

static bool is_slower(const speed_record *record) {
    return record && record->ratio > LIMIT && record->ratio_low > 1;
}

static void remark_on_call(const restoring *self, const timed_call *call) {
    const speed_record *before = call->before, *after = call->after;
    const char *text = before ? before->call : after ? after->call : NULL;
    if (before && after && after->ratio / before->ratio > LIMIT)
        workaround_remark(self->whole,
                          "SLOWER WITH THIS FILE: '%s' takes %.2f times as long as without it.",
                          text, after->ratio / before->ratio);
    else if (is_slower(after))
        workaround_remark(
            self->whole, "Still slower: '%s' takes %.2f times as long as in the older library%s%s.",
            text, after->ratio, after->differences ? ", with " : ", with the same parameters",
            after->differences ? after->differences : "");
}

static void sum_up(const restoring *self) {
    unsigned timed = 0, slower = 0, back = 0;
    FOR_EACH (timed_call, each, self->calls) {
        timed += each->before != NULL;
        slower += is_slower(each->before);
        back += is_slower(each->before) && each->after && each->after->ratio <= LIMIT;
    }
    g_autofree char *gained = g_strdup_printf(" This file brings %u of them back.", back);
    workaround_remark(
        self->whole, "Of %u timed call%s, %u took more than %d%% longer than in %s.%s", timed,
        plural(timed), slower, USUAL_THRESHOLD, self->old->library_name, slower ? gained : "");
    FOR_EACH (timed_call, each, self->calls)
        remark_on_call(self, each);
    if (!timed)
        workaround_unmet(self->whole, "--baseline: no call could be timed in both libraries.");
}

static void adopt(const restoring *self, GPtrArray *checks) {
    FOR_EACH_IN (const tuning_set, set, self->sets) {
        set_change *change = workaround_change(self->whole, own_set(self, set));
        if (change->devices->len == 0)
            g_ptr_array_add(change->devices, &self->whole->real_name);
        change->chosen = *set;
        change->restored = true;
        change->cost = 0;
        set_checks_report(self->whole, checks, set, self->whole->devices);
    }
}

bool workaround_restore(workaround *whole, const target *old, GError **error) {
    g_autoptr(GPtrArray) tests = plan_speed_tests(whole->request.chosen, error);
    if (!tests)
        return false;
    g_autoptr(device_run) earlier = device_run_new(old, whole->real->settings.device, NULL,
                                                   TIER_QUICK, whole->request.chosen->seed, false);
    g_autoptr(GArray) calls = g_array_new(false, false, sizeof(timed_call));
    g_autoptr(GPtrArray) sets = g_ptr_array_new(), checks = set_checks_new(),
                         reports = g_ptr_array_new_with_free_func((GDestroyNotify)report_free);
    restoring self = {whole, old, calls, sets, reports};
    FOR_EACH_IN (test, each, tests) {
        /* Here the application's calls are only timed. `run --cases` gives the verdict on them. */
        each->own_calls = false;
        if (g_ptr_array_find(whole->functions, each->function, NULL))
            g_array_append_vals(calls, &(timed_call){each, .stale = true}, 1);
    }
    if (!time_calls(&self, true, error))
        return false;
    FOR_EACH (timed_call, each, calls) {
        each->before = each->after;
        if (looks_slower(each->before))
            suspect(&self, earlier->parameters, each);
    }
    if (!keep_right(&self, checks, error) || !keep_faster(&self, error))
        return false;
    if (interrupt_requested()) {
        suite_add_result(whole->suite, "command.baseline");
        return true;
    }
    adopt(&self, checks);
    sum_up(&self);
    return true;
}
