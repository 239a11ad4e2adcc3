#include "set_checks.h"

#include "wording.h"

#include <string.h>

typedef struct {
    tuning_set set;
    const emulated_device *as;
    GPtrArray *results; /* test_result, which the report owns once they are `reported` */
    bool reported;
} set_check;

static void check_free(void *pointer) {
    set_check *self = pointer;
    if (!self->reported)
        g_ptr_array_set_free_func(self->results, (GDestroyNotify)result_free);
    g_ptr_array_unref(self->results);
    g_free(self);
}

GPtrArray *set_checks_new(void) {
    return g_ptr_array_new_with_free_func(check_free);
}

static set_check *check_for(const GPtrArray *checks, const tuning_set *set,
                            const emulated_device *as) {
    FOR_EACH_IN (set_check, each, checks)
        if (tuning_sets_equal(&each->set, set) && each->as->who.type == as->who.type &&
            each->as->who.vendor == as->who.vendor)
            return each;
    return NULL;
}

void set_checks_add(GPtrArray *checks, const tuning_set *set, const GPtrArray *devices) {
    FOR_EACH_IN (const emulated_device, as, devices)
        if (!check_for(checks, set, as))
            g_ptr_array_add(checks, NEW(set_check, *set, as, g_ptr_array_new()));
}

static bool has_test_of(const GPtrArray *tests, const tuning_set *set) {
    FOR_EACH_IN (const test, each, tests)
        if (tuning_sets_equal(each->tuning_set, set))
            return true;
    return false;
}

static int costly_first(const void *a, const void *b) {
    const test *left = *(test *const *)a, *right = *(test *const *)b;
    return left->cost != right->cost ? (left->cost > right->cost ? -1 : 1)
                                     : strcmp(left->batch, right->batch);
}

static GPtrArray *tests_of(const workaround *whole, const GPtrArray *checks) {
    GPtrArray *tests = g_ptr_array_new_with_free_func((GDestroyNotify)plan_test_free);
    FOR_EACH_IN (const set_check, each, checks) {
        if (has_test_of(tests, &each->set))
            continue;
        FOR_EACH_IN (const function, called, whole->functions)
            if (called->precision == each->set.precision &&
                routine_runs_kernel(called->routine, each->set.kernel->name))
                g_ptr_array_add(tests, plan_test_of_set(called, &each->set));
    }
    g_ptr_array_sort(tests, costly_first);
    return tests;
}

/* Every suite has every test, and runs those that are not settled. */
static void leave_to_others(const GPtrArray *checks, const GPtrArray *tests,
                            const emulated_device *as, suite_result *suite) {
    for (guint i = 0; i < tests->len; i++) {
        const set_check *own = check_for(checks, ((const test *)tests->pdata[i])->tuning_set, as);
        if (!own || own->as != as)
            result_settle(suite->results->pdata[i], VERDICT_SKIPPED, "it is another device's");
    }
}

/* The engine may have sorted the results, so they are found by their ids. */
static void take_results(const GPtrArray *checks, const GPtrArray *tests, const emulated_device *as,
                         suite_result *suite) {
    FOR_EACH_IN (const test, each, tests) {
        set_check *own = check_for(checks, each->tuning_set, as);
        for (guint i = 0; own && own->as == as && i < suite->results->len; i++)
            if (g_str_equal(((const test_result *)suite->results->pdata[i])->id, each->id))
                g_ptr_array_add(own->results, g_ptr_array_steal_index_fast(suite->results, i));
    }
}

bool set_checks_run(const workaround *whole, GPtrArray *checks, GError **error) {
    if (checks->len == 0)
        return true;
    g_autoptr(GPtrArray) tests = tests_of(whole, checks), devices = g_ptr_array_new();
    FOR_EACH_IN (const set_check, each, checks)
        if (!g_ptr_array_find(devices, each->as, NULL))
            g_ptr_array_add(devices, (emulated_device *)each->as);
    target tested = *whole->request.tested;
    tested.emulated = whole->real ? NULL : devices;
    /* A CPU, and many devices, can afford only the quick tier's cases. */
    bool frugal = !whole->real || device_is_cpu(whole->real->settings.device);
    selection chosen = {.tier = frugal ? TIER_QUICK : TIER_STANDARD,
                        .seed = whole->request.chosen->seed};
    run_request request = {.how = whole->store ? &measurement_sweep : &measurement_judging,
                           .tested = &tested,
                           .chosen = &chosen,
                           .tests = tests,
                           .fast_compile = whole->request.fast_compile,
                           .context = whole->store,
                           .out = whole->request.out,
                           .is_baseline = true};
    g_autoptr(report) results = run_prepare(&request);
    for (guint i = 0; i < devices->len; i++)
        leave_to_others(checks, tests, devices->pdata[i], results->suites->pdata[i]);
    fprintf(request.out, "Checking %u parameter set%s in the routines that use %s.\n", checks->len,
            plural(checks->len), checks->len == 1 ? "it" : "them");
    fflush(request.out);
    if (!run_execute(&request, results, error))
        return false;
    for (guint i = 0; i < devices->len; i++)
        take_results(checks, tests, devices->pdata[i], results->suites->pdata[i]);
    return true;
}

/* A listed defect that no set keeps out of says nothing against this one. */
static set_standing standing_of(const test_result *result) {
    return result->verdict == VERDICT_SKIPPED || result->verdict == VERDICT_NOT_RUN ? SET_UNCHECKED
           : verdict_is_red(result->verdict)                                        ? SET_WRONG
                                                                                    : SET_RIGHT;
}

set_standing set_checks_standing(const GPtrArray *checks, const tuning_set *set,
                                 const GPtrArray *devices, const char **reason) {
    set_standing worst = SET_RIGHT;
    FOR_EACH_IN (const emulated_device, as, devices) {
        const GPtrArray *results = check_for(checks, set, as)->results;
        FOR_EACH_IN (const test_result, result, results) {
            if (standing_of(result) > worst)
                *reason = result->text ? result->text : "the run ended first";
            worst = MAX(worst, standing_of(result));
        }
    }
    return worst;
}

void set_checks_report(const workaround *whole, GPtrArray *checks, const tuning_set *set,
                       const GPtrArray *devices) {
    FOR_EACH_IN (const emulated_device, as, devices) {
        set_check *own = check_for(checks, set, as);
        if (own->reported)
            continue;
        own->reported = true;
        FOR_EACH_IN (test_result, result, own->results) {
            g_autofree char *whose = g_ascii_strdown(as->who.vendor, -1),
                            *kind = g_ascii_strdown(as->who.type, -1),
                            *id = g_strjoin("_", result->id, whose, kind, NULL);
            if (whole->devices->len > 1)
                text_replace(&result->id, g_strcanon(id, G_CSET_a_2_z G_CSET_DIGITS "._", '_'));
            g_ptr_array_add(whole->suite->results, result);
        }
    }
}
