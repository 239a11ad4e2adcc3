/* Finds the sets from which a known defect follows, and for each the nearest that is right. */
#include "interrupt.h"
#include "safe_sets.h"
#include "set_checks.h"
#include "set_timing.h"
#include "wording.h"

#include <string.h>

static bool host_has(const workaround *self, const precision *type) {
    return strstr(run_device_at(self->request.tested, 0)->precisions, type->letter) != NULL;
}

/* The database has defaults for every precision, also for devices that lack it. So where the real
   device cannot check one, it counts only if the application needs it or the device was tuned in
   it. */
static bool counts(const workaround *self, const emulated_device *which,
                   const kernel_family *kernel, const precision *type) {
    return workaround_uses(self, kernel, type) &&
           (host_has(self, type) ||
            (!self->real &&
             (self->request.chosen->cases ||
              device_database_entry(self->request.tested->database, which->who, kernel, type))));
}

/* The ids of the defects that follow from the set on that device; NULL if there are none. */
static char *defects_of(const workaround *self, const tuning_set *tuned,
                        const emulated_device *which) {
    g_autoptr(GArray) near = safe_sets_near(tuned);
    char *ids = NULL;
    FOR_EACH_IN (const defect, known, self->request.tested->defects) {
        if (!near->len || !workaround_affects(self, known, which))
            continue;
        FOR_EACH_IN (const function, called, self->functions) {
            if (safe_sets_only_with(tuned, &g_array_index(near, tuning_set, 0), known, called)) {
                comma_list_add(&ids, known->id);
                break;
            }
        }
    }
    return ids;
}

static void examine(workaround *self, const emulated_device *which, const kernel_family *kernel,
                    const precision *type) {
    const tuning_set *tuned =
        self->real
            ? device_parameters_of(self->real->parameters, kernel, type)
            : device_database_lookup(self->request.tested->database, &which->who, kernel, type);
    if (!tuned && self->real && safe_sets_exist(kernel))
        workaround_unmet(self,
                         "The library did not show its parameters for %s, so they were not "
                         "examined.",
                         workaround_set_title(&(tuning_set){kernel, .precision = type}));
    g_autofree char *ids = tuned ? defects_of(self, tuned, which) : NULL;
    if (!ids)
        return;
    set_change *change = workaround_change(self, tuned);
    comma_list_add(&change->defects, ids);
    g_ptr_array_add(change->devices, (emulated_device *)which);
}

static void find_changes(workaround *self) {
    FOR_EACH_KERNEL (kernel)
        for (const precision *type = precisions; type < precisions + PRECISION_COUNT; type++)
            FOR_EACH_IN (const emulated_device, which, self->devices)
                if (counts(self, which, kernel, type))
                    examine(self, which, kernel, type);
    FOR_EACH_IN (const function, called, self->functions)
        if (self->real && self->request.chosen->cases && !host_has(self, called->precision))
            workaround_unmet(self, "%s calls %s, and the device lacks that precision.",
                             self->request.chosen->cases_file, called->name);
}

/* Only the tuned set tells what fits a device that is not here. */
static GArray *candidates_of(const workaround *self, const set_change *change) {
    const device *host = run_device_at(self->request.tested, 0);
    GArray *sets = safe_sets_near(&change->tuned);
    for (guint i = sets->len; i-- > 0;) {
        const tuning_set *each = &g_array_index(sets, tuning_set, i);
        g_autofree char *excess =
            tuning_set_excess(each, each->precision, host->most_work_items, host->local_memory);
        if (self->real ? excess != NULL : !safe_sets_fit_like(each, &change->tuned))
            g_array_remove_index(sets, i);
    }
    return sets;
}

static void give_up(workaround *self, const set_change *change, const char *reason) {
    g_autofree char *ids = comma_list_in_prose(change->defects, G_MAXUINT),
                    *titles = workaround_titles(change->devices);
    workaround_unmet(
        self, "No set for %s was found to be right (%.*s), so %s can still show on: %s.",
        workaround_set_title(&change->tuned), (int)strcspn(reason, "\n"), reason, ids, titles);
}

static void name_unchecked(workaround *self, const precision *type) {
    g_autoptr(GPtrArray) devices = g_ptr_array_new();
    FOR_EACH_IN (emulated_device, which, self->devices)
        FOR_EACH_IN (const set_change, change, self->changes)
            if (change->tuned.precision == type && g_ptr_array_find(change->devices, which, NULL) &&
                !g_ptr_array_find(devices, which, NULL))
                g_ptr_array_add(devices, which);
    g_autofree char *titles = workaround_titles(devices);
    if (devices->len)
        workaround_unmet(
            self,
            "No cure in precision %s could be checked, since the real device lacks it. "
            "Name one that has it with --device, or leave it out with --routine or "
            "--cases. In that precision these are not cured: %s.",
            type->letter, titles);
}

/* Of the sets that are right, takes the fastest, or the nearest if none could be timed. */
static bool choose(workaround *self, const GPtrArray *right, GError **error) {
    g_autoptr(GArray) costs =
        self->real && right->len ? set_timing_costs(self, right, error) : NULL;
    if (self->real && right->len && !costs)
        return false;
    for (guint i = 0; costs && i < right->len; i++) {
        const tuning_set *set = right->pdata[i];
        double cost = g_array_index(costs, double, i);
        FOR_EACH_IN (set_change, change, self->changes) {
            if (change->tuned.kernel != set->kernel || change->tuned.precision != set->precision ||
                cost == 0 || (change->cost > 0 && change->cost <= cost))
                continue;
            change->chosen = *set;
            change->cost = cost;
        }
    }
    return true;
}

typedef struct {
    set_change *change;
    GArray *candidates; /* tuning_set */
    guint first, end;   /* those of this round */
} search;

static void search_clear(void *pointer) {
    g_array_unref(((search *)pointer)->candidates);
}

static tuning_set *candidate_at(const search *self, guint position) {
    return &g_array_index(self->candidates, tuning_set, position);
}

static void take_right_ones(const search *each, const GPtrArray *checks, GPtrArray *right) {
    for (guint i = each->first; i < each->end; i++) {
        if (set_checks_standing(checks, candidate_at(each, i), each->change->devices,
                                &(const char *){0}) != SET_RIGHT)
            continue;
        g_ptr_array_add(right, candidate_at(each, i));
        if (!each->change->chosen.kernel)
            each->change->chosen = *candidate_at(each, i);
    }
}

/* The report gets the tests of the chosen set, or those that ruled out the last. */
static void conclude(workaround *self, search *each, GPtrArray *checks) {
    const set_change *change = each->change;
    const char *reason = NULL;
    if (change->chosen.kernel) {
        set_checks_report(self, checks, &change->chosen, change->devices);
    } else if (each->end == each->candidates->len || interrupt_requested()) {
        const tuning_set *last = candidate_at(each, each->end - 1);
        set_checks_standing(checks, last, change->devices, &reason);
        set_checks_report(self, checks, last, change->devices);
        give_up(self, change, reason);
    } else {
        return;
    }
    each->end = each->candidates->len;
}

/* The device at hand gets all candidates at once, since they are timed. */
static bool run_round(workaround *self, GArray *searches, bool *any, GError **error) {
    g_autoptr(GPtrArray) checks = set_checks_new(), right = g_ptr_array_new();
    FOR_EACH (search, each, searches) {
        each->first = each->end;
        each->end = self->real ? each->candidates->len : MIN(each->end + 1, each->candidates->len);
        for (guint i = each->first; i < each->end; i++)
            set_checks_add(checks, candidate_at(each, i), each->change->devices);
    }
    *any = checks->len > 0;
    if (!set_checks_run(self, checks, error))
        return false;
    FOR_EACH (search, each, searches)
        take_right_ones(each, checks, right);
    if (!choose(self, right, error))
        return false;
    FOR_EACH (search, each, searches)
        if (each->first < each->end)
            conclude(self, each, checks);
    return true;
}

bool workaround_cure(workaround *self, GError **error) {
    find_changes(self);
    for (const precision *type = precisions; type < precisions + PRECISION_COUNT; type++)
        if (!host_has(self, type))
            name_unchecked(self, type);
    g_autoptr(GArray) searches = g_array_new(false, false, sizeof(search));
    g_array_set_clear_func(searches, search_clear);
    FOR_EACH_IN (set_change, change, self->changes) {
        if (!host_has(self, change->tuned.precision))
            continue;
        search added = {change, candidates_of(self, change)};
        if (added.candidates->len == 0)
            give_up(self, change, "none fits the device");
        g_array_append_val(searches, added);
    }
    for (bool any = searches->len > 0; any;)
        if (!run_round(self, searches, &any, error))
            return false;
    return true;
}
