#include "plan_parts.h"

bool plan_has_match(const GPtrArray *tests, const char *pattern) {
    FOR_EACH_IN (const test, each, tests)
        if (names_glob(pattern, each->id))
            return true;
    return false;
}

static bool is_in(selection widened, char *pattern) {
    widened.ids = (char *[]){pattern, NULL};
    g_autoptr(GPtrArray) tests = plan_matching(&widened);
    return tests->len > 0;
}

static selection whole_tier(const selection *chosen) {
    return (selection){.tier = chosen->tier,
                       .tuning_sets = chosen->tuning_sets,
                       .cases = chosen->cases,
                       .bindings = plan_usual_bindings(chosen)};
}

static bool reject(const selection *chosen, char *pattern, GError **error) {
    selection whole = whole_tier(chosen);
    for (selection later = whole; later.tier++ < TIER_FULL;)
        if (is_in(later, pattern))
            return fail(error, "--test %.200s matches no test of the %s tier; --tier %s has it",
                        pattern, tier_words[chosen->tier], tier_words[later.tier]);
    g_autoptr(GPtrArray) tests = plan_matching(&whole);
    g_autofree const char **ids = g_new0(const char *, tests->len + 1);
    for (guint i = 0; i < tests->len; i++)
        ids[i] = ((const test *)tests->pdata[i])->id;
    return fail(error, "--test %.200s matches no test of the %s tier; did you mean '%s'?", pattern,
                tier_words[chosen->tier], names_nearest(ids, pattern));
}

bool plan_check_ids(const selection *chosen, const GPtrArray *tests, GError **error) {
    selection whole = whole_tier(chosen), named = whole;
    /* Naming a routine brings its tests into every tier, some only with their group. */
    named.routines = chosen->routines;
    named.groups = (1U << GROUP_COUNT) - 1;
    for (char **pattern = chosen->ids; pattern && *pattern; pattern++)
        if (!plan_has_match(tests, *pattern) && !is_in(whole, *pattern) &&
            !(named.routines && is_in(named, *pattern)))
            return reject(chosen, *pattern, error);
    return true;
}
