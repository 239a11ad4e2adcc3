/* The selection of --defect. It follows from an entry's condition alone, so it serves any list. */
#include "case_text.h"
#include "defect_devices.h"
#include "device_run.h"
#include "emulation.h"
#include "kernel_sets.h"
#include "picks.h"
#include "system.h"
#include "wording.h"

#include <string.h>

/* Where to look for one defect. */
typedef struct {
    pick_place place;
    GPtrArray *functions; /* NULL for all; else it is a device that was picked for these */
} site;

typedef struct {
    target *tested;
    const selection *chosen;
    picks *picked;
    const GPtrArray *plan;
    GPtrArray *runs; /* device_run: one for each place so far */
    /* Some defect has no test but its example. */
    bool lacks_tests;
} picker;

static device_run *run_at(const picker *self, pick_place place) {
    const device *where = picks_device(self->tested, place);
    const emulated_device *as = picks_emulated(self->tested, place);
    FOR_EACH_IN (device_run, each, self->runs)
        if (each->settings.device == where && each->settings.as_device == as) {
            each->tier = self->chosen->tier;
            return each;
        }
    device_run *run =
        device_run_new(self->tested, where, as, self->chosen->tier, self->chosen->seed, true);
    g_ptr_array_add(self->runs, run);
    return run;
}

static bool can_show(const defect *known, const device_run *run, const test *which) {
    if (!defect_concerns(known, which))
        return false;
    if (!known->when || which->scenario)
        return !known->when || defect_covers(known, &(case_facts){0});
    g_autoptr(GArray) cases = device_run_cases(run, which);
    FOR_EACH (const blas_case, call, cases)
        if (condition_can_hold_for(known->when, call, run->parameters))
            return true;
    return false;
}

/* A set of the tuning group replaces the very parameters for which a device was picked. */
static bool suits(const site *where, const test *which) {
    return !where->functions ||
           (!which->tuning_set && g_ptr_array_find(where->functions, which->function, NULL));
}

/* What is printed regardless of the case takes one test of each function. */
static bool repeats_itself(const defect *known, const test *which, GHashTable *functions) {
    return known->failures == 1U << FAILURE_OUTPUT && !known->when && which->function &&
           !g_hash_table_add(functions, (function *)which->function);
}

static unsigned add_tests(const picker *self, const defect *known, const site *where,
                          binding_id via) {
    const device_run *run = run_at(self, where->place);
    g_autoptr(GHashTable) functions = g_hash_table_new(NULL, NULL);
    unsigned count = 0;
    FOR_EACH_IN (test, each, self->plan) {
        if (each->binding != via || !suits(where, each) || !can_show(known, run, each) ||
            repeats_itself(known, each, functions))
            continue;
        picks_add(self->picked, where->place, each);
        count++;
    }
    return count;
}

/* Its example is the one case that is known to show it. That is left out where the user has chosen
   among the tests. */
static bool add_example(const picker *self, const defect *known, pick_place place, binding_id via) {
    const selection *chosen = self->chosen;
    blas_case call;
    if (!known->example || !case_parse(known->example, &call, NULL) || chosen->ids ||
        chosen->cases || chosen->tuning_sets ||
        (chosen->bindings && !(chosen->bindings & 1U << via)) ||
        (chosen->routines && !plan_names_function(chosen, call.function)))
        return false;
    g_autofree char *aspect = g_strdelimit(g_strconcat("example_", known->id, NULL), ".#-", '_');
    test *example = picks_keep(self->picked, plan_test_of_example(&call, via, aspect),
                               (GDestroyNotify)plan_test_free);
    if (!defect_concerns(known, example) ||
        (chosen->groups && !(chosen->groups & 1U << example->group)))
        return false;
    picks_add(self->picked, place, example);
    return true;
}

static bool host_can_run(const function *called, const device_parameters *own, const void *host) {
    g_autofree char *excess = emulation_beyond_limits(host, own, called);
    return !excess && !called->routine->unimplemented &&
           strstr(((const device *)host)->precisions, called->precision->letter);
}

static void add_emulated_sites(const picker *self, const defect *known, GArray *sites) {
    target *tested = self->tested;
    g_autoptr(GError) problem = NULL;
    if (!emulation_open_database(tested, &problem)) {
        picks_say(self->picked, PROPERTY_UNMET,
                  phrase("%s depends on the device, and no other could be emulated: %s", known->id,
                         problem->message));
        return;
    }
    const device_run *real = run_at(self, (pick_place){0, NOT_EMULATED});
    GArray *chosen =
        picks_keep(self->picked,
                   defect_devices_choose(known, tested->database,
                                         device_run_record(real, known) ? real->parameters : NULL,
                                         host_can_run, real->settings.device),
                   (GDestroyNotify)g_array_unref);
    FOR_EACH (const chosen_device, each, chosen)
        g_array_append_vals(
            sites, &(site){{0, (int)emulation_add(tested, &each->who)}, each->functions}, 1);
}

static void add_kernel_sets(const picker *self, const defect *known, GArray *sites) {
    const char *own = text_or(kernel_sets_in_use(self->tested, NULL), "");
    for (const kernel_set *set = self->tested->kind->sets; set && set->name; set++) {
        int position =
            names_any_glob(NAMES(known->devices), set->name) && !names_glob(set->name, own)
                ? kernel_sets_add(self->tested, set->name, NULL)
                : -1;
        if (position >= 0)
            g_array_append_vals(sites, &(site){{0, position}}, 1);
    }
}

static GArray *sites_of(const picker *self, const defect *known) {
    GArray *sites = g_array_new(false, false, sizeof(site));
    g_autoptr(GArray) named = picks_named_places(self->tested);
    FOR_EACH (const pick_place, each, named)
        if (device_run_record(run_at(self, *each), known))
            g_array_append_vals(sites, &(site){*each}, 1);
    bool by_parameters = known->when && condition_is_about_parameters(known->when);
    if (self->tested->options->on_host) {
        if (known->devices && !self->tested->options->as_devices)
            add_kernel_sets(self, known, sites);
    } else if ((by_parameters || (known->devices && !sites->len)) &&
               !self->tested->options->as_devices && !self->chosen->tuning_sets)
        add_emulated_sites(self, known, sites);
    return sites;
}

static const char *why_untried(const picker *self, const defect *known, bool has_site) {
    const char *missing = self->tested->bindings[defect_binding(known)].missing;
    g_autofree char *devices = known->devices ? g_strjoinv(" or ", known->devices) : NULL;
    if (known->system && !g_str_equal(known->system, SYSTEM_NAME))
        return phrase("it is listed only for the system '%s'", known->system);
    if (missing)
        return missing;
    if (!has_site && devices && self->tested->options->on_host)
        return phrase("it is listed only for the kernel sets %s, and none of them runs here",
                      devices);
    if (!has_site && devices)
        return phrase(
            "it is listed only for devices and drivers that match %s; --device chooses one",
            devices);
    return known->example ? "none of the selected tests can show it on these devices"
                          : "none of the selected tests meets its condition; give its entry an "
                            "`example`, or name such calls with --cases";
}

/* The bindings share the kernels, so the first that has tests suffices, unless some are named. */
static void add_defect(picker *self, const defect *known) {
    g_autoptr(GArray) sites = sites_of(self, known);
    binding_id own = defect_binding(known);
    unsigned count = 0;
    for (unsigned step = 0; step < BINDING_COUNT && (!count || self->chosen->named_bindings);
         step++)
        FOR_EACH (const site, each, sites)
            count += add_tests(self, known, each, (binding_id)((own + step) % BINDING_COUNT));
    self->lacks_tests |= sites->len && !count;
    if (sites->len)
        count += add_example(self, known, g_array_index(sites, site, 0).place, own);
    if (!count)
        picks_say(self->picked, PROPERTY_UNMET,
                  phrase("%s cannot be tried here: %s.", known->id,
                         why_untried(self, known, sites->len > 0)));
}

static picks *pick(picker *self, GError **error) {
    GPtrArray *plan = plan_tests(self->chosen, error);
    if (!plan)
        return NULL;
    self->picked = picks_new();
    self->plan = picks_keep(self->picked, plan, (GDestroyNotify)g_ptr_array_unref);
    self->lacks_tests = false;
    FOR_EACH_IN (const defect, each, self->tested->defects)
        if (comma_list_has(self->tested->asked, each->id))
            add_defect(self, each);
    picks_finish(self->picked);
    return g_steal_pointer(&self->picked);
}

picks *picks_of_defects(target *tested, selection *chosen, bool named_tier, GError **error) {
    g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func((GDestroyNotify)device_run_free);
    picker self = {.tested = tested, .chosen = chosen, .runs = runs};
    g_autoptr(picks) picked = pick(&self, error);
    if (picked && self.lacks_tests && !named_tier && !chosen->cases) {
        selection deeper = *chosen;
        deeper.tier = TIER_FULL;
        self.chosen = &deeper;
        g_autoptr(picks) more = pick(&self, NULL);
        if (more && more->tests->len > picked->tests->len) {
            picks_free(picked);
            picked = g_steal_pointer(&more);
            chosen->tier = deeper.tier;
        }
    }
    if (!picked || picked->tests->len)
        return g_steal_pointer(&picked);
    g_autoptr(GString) reasons = g_string_new(NULL);
    FOR_EACH_IN (const property, each, picked->properties)
        text_join(reasons, "\n", "%s", each->value);
    return fail_null(error, "%s", reasons->str);
}
