/* The selection of --failed. A test is planned again where its id and the report suffice for that.
   Of any other, the report has the first case of each way in which it failed. */
#include "binding_results.h"
#include "case_text.h"
#include "picks.h"
#include "tuning_sets.h"
#include "wording.h"

#include <string.h>

typedef struct {
    picks *picked;
    const target *tested;
    const selection *chosen;
    GHashTable *planned; /* test, by its id */
    /* What cannot be repeated, as lists of ids: at all, and in all its failing cases. */
    GPtrArray *lost, *partial;
} picker;

static bool is_selected(const selection *chosen, const test_result *result) {
    bool in_group = !chosen->groups;
    for (unsigned id = 0; id < GROUP_COUNT; id++)
        in_group |= chosen->groups & 1U << id && g_str_has_prefix(result->id, group_words[id]);
    const function *called = result_subject(result) ? function_find(result_subject(result)) : NULL;
    return in_group && (!chosen->bindings || chosen->bindings & 1U << result_binding(result)) &&
           (!chosen->ids || names_any_glob(NAMES(chosen->ids), result->id)) &&
           (!chosen->routines || (called && plan_names_function(chosen, called)));
}

static bool is_wanted(const picker *self, const test_result *result) {
    return verdict_is_red(result->verdict) && is_selected(self->chosen, result);
}

/* The first plan that has an id decides. */
static void add_plan(const picker *self, selection part) {
    part.tier = self->chosen->tier;
    part.seed = self->chosen->seed;
    part.bindings = plan_usual_bindings(self->chosen);
    GPtrArray *tests =
        picks_keep(self->picked, plan_matching(&part), (GDestroyNotify)g_ptr_array_unref);
    FOR_EACH_IN (test, each, tests)
        if (!g_hash_table_contains(self->planned, each->id))
            g_hash_table_insert(self->planned, each->id, each);
}

/* A routine that is named has tests that its tier otherwise lacks. */
static void add_plan_of_routines(const picker *self, const report *earlier) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    FOR_EACH_IN (const suite_result, suite, earlier->suites)
        FOR_EACH_IN (const test_result, each, suite->results)
            if (is_wanted(self, each) && !g_hash_table_contains(self->planned, each->id) &&
                result_subject(each) && function_find(result_subject(each)))
                names_add_once(names, result_subject(each));
    g_ptr_array_add(names, NULL);
    if (names->len > 1)
        add_plan(self,
                 (selection){.routines = (char **)names->pdata, .groups = (1U << GROUP_COUNT) - 1});
}

/* A case of the tuning group begins its overrides with the set of its test. */
static void add_plan_of_set(const picker *self, const suite_result *suite, const blas_case *call) {
    g_autoptr(GPtrArray) overrides = case_overrides(call);
    tuning_set set = {0};
    if (overrides->len == 0 || !tuning_set_from_override(overrides->pdata[0], &set))
        return;
    set.precision = call->function->precision;
    set.from_tuner = suite_property(suite, PROPERTY_HARMFUL_TUNING) != NULL;
    set.origin = "the earlier report";
    GPtrArray *sets = picks_keep(self->picked, g_ptr_array_new_with_free_func(g_free),
                                 (GDestroyNotify)g_ptr_array_unref);
    tuning_sets_add(sets, &set);
    add_plan(self, (selection){.groups = 1U << GROUP_TUNING,
                               .routines = (char *[]){(char *)call->function->name, NULL},
                               .tuning_sets = sets});
}

/* An array of given_case. `complete` tells whether no other case of the test failed. */
static GArray *recorded_cases(const picker *self, const test_result *result, bool *complete) {
    GArray *cases = picks_keep(self->picked, g_array_new(false, false, sizeof(given_case)),
                               (GDestroyNotify)g_array_unref);
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    g_autoptr(GHashTable) positions = g_hash_table_new(NULL, NULL);
    FOR_EACH_IN (const test_failure, each, result->failures) {
        given_case added = {0};
        FOR_EACH (const guint, position, each->cases)
            g_hash_table_add(positions, GUINT_TO_POINTER(*position));
        if (!each->first_case || names_have(texts, each->first_case) ||
            !case_parse(each->first_case, &added.call, NULL) ||
            added.call.function != result_function(result))
            continue;
        g_ptr_array_add(texts, each->first_case);
        g_array_append_val(cases, added);
    }
    *complete = g_hash_table_size(positions) <= cases->len;
    return cases;
}

static void add_everywhere(const picker *self, const GArray *places, test *which,
                           const test_result *result) {
    which->demanded |= result->verdict != VERDICT_NOT_RUN;
    FOR_EACH (const pick_place, place, places)
        picks_add(self->picked, *place, which);
}

/* Another release generates other cases, and so may the parameters of another device. */
static bool may_have_other_cases(const picker *self, const suite_result *suite,
                                 const GArray *places) {
    bool other = g_strcmp0(suite_property(suite, "clblast_conform_version"), CONFORM_VERSION) != 0;
    FOR_EACH (const pick_place, place, places) {
        const emulated_device *as = picks_emulated(self->tested, *place);
        other |= g_strcmp0(suite_property(suite, PROPERTY_AS_DEVICE), as ? as->title : NULL) != 0 ||
                 (!as && !self->tested->options->on_host &&
                  g_strcmp0(suite_property(suite, "device"),
                            picks_device(self->tested, *place)->name) != 0);
    }
    return other;
}

static void add_result(const picker *self, const suite_result *suite, const GArray *places,
                       const test_result *result) {
    bool complete = false;
    const GArray *cases = recorded_cases(self, result, &complete);
    if (cases->len && !g_hash_table_contains(self->planned, result->id) &&
        g_str_has_prefix(result->id, group_words[GROUP_TUNING]))
        add_plan_of_set(self, suite, &g_array_index(cases, given_case, 0).call);
    test *planned = g_hash_table_lookup(self->planned, result->id);
    bool has_cases = cases->len && result_binding(result) < BINDING_COUNT;
    if (planned)
        add_everywhere(self, places, planned, result);
    else if (!has_cases || !complete)
        names_add_once(has_cases ? self->partial : self->lost, result->id);
    if (!has_cases || (planned && (planned->given || !may_have_other_cases(self, suite, places))))
        return;
    const char *id = planned ? phrase("%s_recorded", result->id) : result->id;
    test *recorded = picks_keep(self->picked, plan_test_of_given(cases, result_binding(result), id),
                                (GDestroyNotify)plan_test_free);
    recorded->own_calls = result->own_calls;
    add_everywhere(self, places, recorded, result);
}

static void say_unmet(const picker *self, GPtrArray *ids, const char *before, const char *after) {
    enum { MOST_NAMED = 3 };
    g_autofree char *list = comma_list(ids),
                    *prose = list ? comma_list_in_prose(list, MOST_NAMED) : NULL;
    if (prose)
        picks_say(self->picked, PROPERTY_UNMET, phrase("%s%s%s", before, prose, after));
}

picks *picks_of_report(const report *earlier, const GPtrArray *places, const target *tested,
                       const selection *chosen) {
    g_autoptr(GHashTable) planned = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) lost = g_ptr_array_new(), partial = g_ptr_array_new();
    picker self = {picks_new(), tested, chosen, planned, lost, partial};
    if (chosen->cases || chosen->tuning_sets)
        add_plan(&self, *chosen);
    add_plan(&self, (selection){0});
    add_plan_of_routines(&self, earlier);
    for (guint i = 0; i < earlier->suites->len; i++) {
        const suite_result *suite = earlier->suites->pdata[i];
        FOR_EACH_IN (const test_result, each, suite->results)
            if (is_wanted(&self, each))
                add_result(&self, suite, places->pdata[i], each);
    }
    say_unmet(&self, lost, "The report does not tell how to repeat ",
              ". If that run had --cases or --tuning, give it again.");
    say_unmet(&self, partial, "More cases failed than the report holds, in ",
              ". Those that it holds were repeated. For all, give that run's --cases again, or "
              "repeat its --explore.");
    picks_finish(self.picked);
    return self.picked;
}
