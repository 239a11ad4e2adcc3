#include "plan.h"

#include "common_scenarios.h"
#include "generators.h"
#include "plan_parts.h"
#include "tuning_sets.h"

#include "explorer.h"
#include <string.h>

typedef struct {
    const selection *chosen;
    GPtrArray *tests;
} planner;

void plan_test_free(test *self) {
    g_free(self->id);
    g_free((blas_case *)self->only_case);
    g_free(self);
}

/* The group that would generate the case, so that its defects apply. */
static group_id group_of(const blas_case *call) {
    return call->breakage || call->throwing ? GROUP_ARGUMENTS
           : call->event                    ? GROUP_EVENTS
                                            : GROUP_NUMERIC;
}

static GArray *given_cases(const test *self) {
    GArray *cases = g_array_new(false, false, sizeof(blas_case));
    FOR_EACH (const given_case, each, self->given)
        if (each->call.function == self->function && group_of(&each->call) == self->group)
            g_array_append_val(cases, each->call);
    return cases;
}

static GArray *generate(const test *self, tier_id tier, uint32_t seed,
                        const struct device_parameters *own) {
    if (self->given)
        return given_cases(self);
    g_autofree char *key = g_strconcat(self->function->name, strrchr(self->id, '.'), NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(g_str_hash(key));
    case_builder builder = {.function = self->function,
                            .aspect = self->aspect,
                            .tier = tier,
                            .tuning_set = self->tuning_set,
                            .seed = seed,
                            .random = random,
                            .cases = g_array_new(false, false, sizeof(blas_case)),
                            .parameters = own,
                            .scout = self->scout,
                            .on_host = binding_is_on_host(self->binding)};
    self->aspect->generate(&builder);
    return builder.cases;
}

/* False unless the binding can make the call, or one that it has been changed into. */
static bool fit_to(const binding *via, blas_case *call) {
    if (!binding_cannot_express(via, call))
        return true;
    if (via->adapt)
        via->adapt(call);
    return via->adapt && !binding_cannot_express(via, call) && case_check(call, NULL);
}

GArray *plan_cases_on(const test *self, tier_id tier, uint32_t seed,
                      const struct device_parameters *own) {
    GArray *cases = g_array_new(false, false, sizeof(blas_case));
    if (self->only_case)
        return g_array_append_vals(cases, self->only_case, 1);
    g_autoptr(GArray) all = generate(self, tier, seed, own);
    FOR_EACH (blas_case, call, all)
        if (self->given || fit_to(bindings[self->binding], call))
            g_array_append_vals(cases, call, 1);
    return cases;
}

GArray *plan_cases(const test *self, tier_id tier, uint32_t seed) {
    return plan_cases_on(self, tier, seed, NULL);
}

static bool selects(unsigned mask, unsigned bit) {
    return mask == 0 || mask & (1U << bit);
}

static unsigned capable_of(unsigned needs) {
    unsigned capable = 0;
    FOR_EACH_BINDING (id)
        capable |= (unsigned)binding_can(bindings[id], needs) << id;
    return capable;
}

/* The bindings that get all of every tier. */
static unsigned main_bindings(void) {
    unsigned chosen = 0;
    FOR_EACH_BINDING (id)
        chosen |= (unsigned)!bindings[id]->supplementary << id;
    return chosen;
}

static bool has_case_for(const binding *via, const GArray *cases) {
    for (guint i = 0; i < cases->len; i++) {
        blas_case call = g_array_index(cases, blas_case, i);
        if (fit_to(via, &call))
            return true;
    }
    return false;
}

static const char *batch_of(const test *which) {
    if (which->scenario)
        return g_intern_string(which->id);
    const binding *via = bindings[which->binding];
    return interned(g_strjoin(" ", which->batch, via->own_process ? via->name : NULL, NULL));
}

/* Adds the test in each binding that `offered` has a bit for, if it is selected and has anything to
   do there. */
static void add(const planner *self, test common, const char *aspect_name, unsigned offered) {
    const selection *chosen = self->chosen;
    g_autoptr(GArray) cases = NULL;
    FOR_EACH_BINDING (via) {
        if (!(offered & 1U << via) ||
            !((chosen->bindings ? chosen->bindings : binding_defaults(false)) & 1U << via))
            continue;
        g_autofree char *id = g_strjoin(".", group_words[common.group], binding_words[via],
                                        common.subject, aspect_name, NULL);
        if (chosen->ids && !names_any_glob(NAMES(chosen->ids), id))
            continue;
        test made = common;
        made.binding = via;
        made.id = id;
        made.if_exposed &= !chosen->ids || names_find(NAMES(chosen->ids), id) < 0;
        if (made.aspect && !cases)
            cases = generate(&made, chosen->tier, chosen->seed, NULL);
        if (cases && !has_case_for(bindings[via], cases))
            continue;
        made.batch = batch_of(&made);
        made.only_case = g_memdup2(made.only_case, sizeof *made.only_case);
        made.id = g_steal_pointer(&id);
        g_ptr_array_add(self->tests, g_memdup2(&made, sizeof made));
    }
}

/* `in_sample` tells whether supplementary bindings get the test too. */
static unsigned offered_to(unsigned needs, bool in_sample) {
    return capable_of(needs) & (in_sample ? ~0U : main_bindings());
}

bool plan_names_function(const selection *chosen, const function *called) {
    for (char **pattern = chosen->routines; pattern && *pattern; pattern++)
        if (function_matches(called, *pattern) ||
            (called->size_query && function_matches(called->size_query, *pattern)))
            return true;
    return false;
}

static bool is_first_precision(const function *called) {
    return called->routine->precisions[0] == called->precision->letter[0];
}

/* The quick tier has each routine's first precision, every precision of a few cheap routines, and
   those few alone outside the numeric group. */
static bool in_quick_tier(const function *called, group_id group) {
    static const char *const every_precision[] = {"axpy", "amax", NULL};
    static const char *const sampled[] = {"saxpy", "caxpy", "sdot", "sgemv", "sgemm", NULL};
    if (group != GROUP_NUMERIC)
        return g_strv_contains(sampled, called->name);
    return is_first_precision(called) || g_strv_contains(every_precision, called->family);
}

static unsigned compile_cost(const routine *row) {
    return routine_runs_kernel(row, "XgemmDirect")                                      ? 12
           : routine_runs_kernel(row, "Xgemm")                                          ? 7
           : routine_runs_kernel(row, "Xgemv") || routine_runs_kernel(row, "Transpose") ? 4
                                                                                        : 1;
}

static test test_of(const function *called, group_id group, const aspect *which,
                    const char *variant) {
    const routine *row = called->routine;
    g_autofree char *batch = g_strjoin(" ", row->compiled_as ? row->compiled_as : called->family,
                                       called->precision->letter, variant, NULL);
    return (test){.group = group,
                  .function = called,
                  .aspect = which,
                  .subject = called->name,
                  .batch = g_intern_string(batch),
                  .cost = compile_cost(row) * (unsigned)called->precision->components};
}

/* The bindings of a host library share less, and none of them is sure to be there. */
static unsigned one_binding(const selection *chosen) {
    if (plan_is_on_host(chosen))
        return chosen->bindings;
    return chosen->explore > 0 && chosen->named_bindings ? chosen->named_bindings
                                                         : 1U << BINDING_REFERENCE;
}

static void add_aspects(const planner *self, const function *called, group_id group,
                        const aspect *aspects) {
    const selection *chosen = self->chosen;
    bool wanted = chosen->routines ? plan_names_function(chosen, called)
                                   : plan_budget(chosen)->every_function || chosen->all_devices ||
                                         (plan_is_on_host(chosen) && group == GROUP_NUMERIC) ||
                                         in_quick_tier(called, group);
    for (const aspect *each = aspects; wanted && selects(chosen->groups, group) && each->name;
         each++)
        if (each->first_tier <= chosen->tier)
            add(self, test_of(called, group, each, each->overrides ? "overridden" : NULL),
                each->name,
                each->one_binding ? one_binding(chosen)
                                  : offered_to(each->needs, plan_budget(chosen)->every_function ||
                                                                each->in_sample));
}

/* Each precision has parameters of its own. So the quick tier computes its other functions too, on
   the device's tiles: GEMM always, with its options and offsets, and the rest where a listed defect
   can spoil them. */
static void add_other_precisions(const planner *self, const function *called) {
    const selection *chosen = self->chosen;
    if (plan_budget(chosen)->every_function || chosen->routines || called->routine->unimplemented ||
        !selects(chosen->groups, GROUP_NUMERIC) || in_quick_tier(called, GROUP_NUMERIC))
        return;
    bool always = g_str_equal(called->family, "gemm");
    const aspect *const lists[] = {tile_aspects, numeric_aspects};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        for (const aspect *each = lists[i]; each->name; each++) {
            test made = test_of(called, GROUP_NUMERIC, each, each->overrides ? "overridden" : NULL);
            made.if_exposed = !always;
            if (each->first_tier <= chosen->tier &&
                (lists[i] == tile_aspects || (always && each->in_sample)))
                add(self, made, each->name, offered_to(each->needs, false));
        }
    }
}

/* Whether this is the routine on which a set is swept: its kernel's sample, or the complex twin of
   a sample that is real only. */
static bool is_sample(const tuning_set *set, const function *called) {
    g_autofree char *all =
        g_strjoin(" ", set->kernel ? set->kernel->sample : "", set->samples, NULL);
    g_auto(GStrv) samples = names_split(all, " ");
    for (char **sample = samples; *sample; sample++)
        if (kernel_is_sample(*sample, called, set->precision != NULL))
            return true;
    return false;
}

/* A kernel's parameters also shape the kernels of routines other than its sample. Those that are
   quick to compile, and the batched ones, which have their own versions of most, get one set. */
static bool is_showcase_for(const tuning_set *set, const routine *row) {
    return set->showcase && (compile_cost(row) == 1 || row->batching != SINGLE_CALL);
}

static bool tunes(const selection *chosen, const tuning_set *set, const function *called) {
    const routine *row = called->routine;
    if (row->unimplemented || (set->kernel && !routine_runs_kernel(row, set->kernel->name)) ||
        (set->precision && set->precision != called->precision) ||
        (chosen->routines && !plan_names_function(chosen, called)))
        return false;
    if (set->precision)
        return set->from_tuner || chosen->routines || plan_budget(chosen)->exhaustive ||
               is_sample(set, called);
    if (!plan_budget(chosen)->every_function && !set->in_quick)
        return false;
    /* Each set costs a compilation, so naming a routine widens the sweep only with --group tuning.
     */
    if (chosen->routines && chosen->groups)
        return true;
    /* Conjugation has code of its own for each vector width. */
    if (plan_budget(chosen)->every_function && set->kernel && set->showcase &&
        called->precision->id == PRECISION_C &&
        kernel_is_sample(set->kernel->sample, called, false))
        return true;
    if (!is_first_precision(called) ||
        (!plan_budget(chosen)->every_function && compile_cost(row) > 1))
        return false;
    return is_sample(set, called) ||
           (plan_budget(chosen)->every_function && is_showcase_for(set, row)) ||
           (plan_budget(chosen)->exhaustive && (set->asymmetric || set->define));
}

static void add_tuning(const planner *self) {
    const selection *chosen = self->chosen;
    const GPtrArray *sets = chosen->tuning_sets ? chosen->tuning_sets : tuning_generated_sets();
    FOR_EACH_IN (const tuning_set, set, sets) {
        g_autofree char *name = tuning_set_name(set);
        FOR_EACH (const function, called, function_table()) {
            if (!called->routine || !tunes(chosen, set, called))
                continue;
            test made = test_of(called, GROUP_TUNING, &tuning_aspect, name);
            made.tuning_set = set;
            /* The sweep is about kernels, which every binding shares. */
            add(self, made, name,
                offered_to(0, set->from_tuner || plan_budget(chosen)->exhaustive ||
                                  (set->in_quick && plan_budget(chosen)->every_function)));
            made.aspect = &tuning_scalars_aspect;
            if (set->kernel && !set->precision && plan_budget(chosen)->every_function)
                add(self, made, phrase("%s_scalars", name), 1U << BINDING_REFERENCE);
        }
    }
}

static bool calls_named(const selection *chosen, const scenario *row, const char *subject) {
    g_autofree char *all = g_strjoin(" ", subject, row->calls, NULL);
    g_auto(GStrv) names = names_split(all, " ");
    for (char **name = names; *name; name++)
        if (function_find(*name) && plan_names_function(chosen, function_find(*name)))
            return true;
    return false;
}

static void add_scenario(const planner *self, const scenario *row, unsigned offered) {
    const selection *chosen = self->chosen;
    g_auto(GStrv) subjects = names_split(row->subjects, " ");
    for (unsigned i = 0; subjects[i]; i++) {
        if (row->only_in_full && !plan_budget(chosen)->exhaustive &&
            g_strcmp0(row->also_in_standard, subjects[i]) != 0)
            continue;
        bool in_tier = plan_budget(chosen)->every_function || i < row->quick_subjects;
        bool named = chosen->routines && calls_named(chosen, row, subjects[i]);
        /* A function with no other tests, or one named with its group, runs in every tier. */
        const function *subject = function_find(subjects[i]);
        bool insisted = named && (chosen->groups || (subject && !subject->routine &&
                                                     plan_names_function(chosen, subject)));
        if (insisted || (in_tier && (named || !chosen->routines)))
            add(self,
                (test){.group = row->group,
                       .scenario = row,
                       .subject = g_intern_string(subjects[i]),
                       .cost = row->many_programs ? 40 : 1},
                row->aspect,
                offered & offered_to(row->needs, insisted || plan_budget(chosen)->every_function ||
                                                     row->group == GROUP_CONSTANTS ||
                                                     row->group == GROUP_API));
    }
}

static void add_scenarios(const planner *self, const scenario *rows, unsigned offered) {
    const selection *chosen = self->chosen;
    for (const scenario *row = rows; row && row->name; row++)
        if (selects(chosen->groups, row->group) &&
            !(row->group == GROUP_TUNING && chosen->tuning_sets))
            add_scenario(self, row, offered);
}

/* Costly batches start first. Those that override follow each other, since a worker must be
   replaced after them. Bindings with a process of their own follow, one by one, and scenarios come
   last, when the driver has their kernels cached. */
static int by_start(const void *a, const void *b) {
    const test *left = *(test *const *)a, *right = *(test *const *)b;
    if (!left->scenario != !right->scenario)
        return left->scenario ? 1 : -1;
    if (!left->scenario &&
        bindings[left->binding]->own_process != bindings[right->binding]->own_process)
        return bindings[left->binding]->own_process ? 1 : -1;
    if (!left->scenario && bindings[left->binding]->own_process && left->binding != right->binding)
        return left->binding < right->binding ? -1 : 1;
    if (left->cost != right->cost)
        return left->cost > right->cost ? -1 : 1;
    if (left->aspect && right->aspect && left->aspect->overrides != right->aspect->overrides)
        return left->aspect->overrides ? -1 : 1;
    return strcmp(left->batch, right->batch);
}

void plan_sort(GPtrArray *tests) {
    g_ptr_array_sort(tests, by_start);
}

/* An override cannot be undone, so in this order one worker serves all the tests of a device. */
static int overrides_last(const void *a, const void *b) {
    const aspect *left = (*(test *const *)a)->aspect, *right = (*(test *const *)b)->aspect;
    return (left && left->overrides) - (right && right->overrides);
}

/* A short exploration does not reach all batches, and the seed says which. */
static int by_lot(const void *a, const void *b, void *seed) {
    guint32 lots[2];
    for (size_t i = 0; i < 2; i++)
        lots[i] =
            (g_str_hash((*(test *const *)(i ? b : a))->batch) ^ *(uint32_t *)seed * 0x85EBCA6BU) *
            0x9E3779B1U;
    return (lots[0] > lots[1]) - (lots[0] < lots[1]);
}

static void add_tile_tests(const planner *self) {
    FOR_EACH (const function, called, function_table())
        if (called->routine && !called->routine->unimplemented)
            add_aspects(self, called, GROUP_NUMERIC, tile_aspects);
}

/* A supplementary binding that cannot make the call is left out, unless it is named. */
static unsigned replayed_by(const blas_case *call, const selection *chosen) {
    unsigned offered = main_bindings() | chosen->bindings | chosen->named_bindings;
    FOR_EACH_BINDING (id)
        offered |= (unsigned)!binding_cannot_express(bindings[id], call) << id;
    return offered;
}

static void add_given(const planner *self) {
    const selection *chosen = self->chosen;
    size_t places = (size_t)function_whole_table()->len * GROUP_COUNT;
    g_autofree unsigned *offered = g_new0(unsigned, places);
    FOR_EACH (const given_case, one, chosen->cases) {
        const blas_case *each = &one->call;
        if (selects(chosen->groups, group_of(each)) &&
            (!chosen->routines || plan_names_function(chosen, each->function)))
            offered[function_position(each->function) * GROUP_COUNT + group_of(each)] |=
                replayed_by(each, chosen);
    }
    for (size_t i = 0; i < places; i++) {
        if (!offered[i])
            continue;
        test made = test_of(function_at(i / GROUP_COUNT), (group_id)(i % GROUP_COUNT), NULL, NULL);
        made.given = chosen->cases;
        made.own_calls = true;
        add(self, made, "cases", offered[i]);
    }
}

/* A host library compiles nothing, so each tier has every function. Its kernel sets get them all.
 */
static void add_tests_of_host(const planner *self) {
    const aspect *const numeric[] = {numeric_aspects, data_aspects,     kernel_aspects,
                                     buffer_aspects,  contract_aspects, host_aspects};
    FOR_EACH (const function, called, function_whole_table()) {
        if (!function_is_in(called, true))
            continue;
        if (self->chosen->explore > 0) {
            add_aspects(self, called, GROUP_NUMERIC, exploring_aspects);
            continue;
        }
        for (size_t i = 0; i < G_N_ELEMENTS(numeric); i++)
            add_aspects(self, called, GROUP_NUMERIC, numeric[i]);
        if (!self->chosen->all_devices)
            add_aspects(self, called, GROUP_ARGUMENTS, argument_aspects);
    }
    FOR_EACH_BINDING (id)
        if (!self->chosen->all_devices && self->chosen->explore == 0)
            add_scenarios(self, bindings[id]->scenarios, 1U << id);
}

GPtrArray *plan_matching(const selection *chosen) {
    GPtrArray *tests = g_ptr_array_new_with_free_func((GDestroyNotify)plan_test_free);
    planner self = {chosen, tests};
    if (chosen->cases || plan_is_on_host(chosen) || chosen->all_devices) {
        (chosen->cases             ? add_given
         : plan_is_on_host(chosen) ? add_tests_of_host
                                   : add_tile_tests)(&self);
        return tests;
    }
    if (chosen->explore > 0) {
        FOR_EACH (const function, called, function_table())
            if (called->routine)
                add_aspects(&self, called, GROUP_NUMERIC, exploring_aspects);
        return tests;
    }
    FOR_EACH (const function, called, function_table()) {
        if (!called->routine)
            continue;
        add_aspects(&self, called, GROUP_NUMERIC, numeric_aspects);
        add_aspects(&self, called, GROUP_NUMERIC, tile_aspects);
        add_other_precisions(&self, called);
        add_aspects(&self, called, GROUP_NUMERIC, data_aspects);
        add_aspects(&self, called, GROUP_NUMERIC, kernel_aspects);
        add_aspects(&self, called, GROUP_NUMERIC, buffer_aspects);
        add_aspects(&self, called, GROUP_NUMERIC, contract_aspects);
        add_aspects(&self, called, GROUP_EVENTS, event_aspects);
        add_aspects(&self, called, GROUP_ARGUMENTS, argument_aspects);
    }
    if (selects(chosen->groups, GROUP_TUNING))
        add_tuning(&self);
    static const scenario common[] = {COMMON_SCENARIOS(SCENARIO_ROW){0}};
    add_scenarios(&self, common, capable_of(0));
    FOR_EACH_BINDING (id)
        add_scenarios(&self, bindings[id]->scenarios, 1U << id);
    return tests;
}

static bool names_function_of_library(const selection *chosen) {
    FOR_EACH (const function, called, function_whole_table())
        if (function_is_in(called, plan_is_on_host(chosen)) && plan_names_function(chosen, called))
            return true;
    return false;
}

GPtrArray *plan_tests(const selection *chosen, GError **error) {
    if (chosen->routines && !function_check_patterns(NAMES(chosen->routines), error))
        return NULL;
    g_autoptr(GPtrArray) tests = plan_matching(chosen);
    if (!plan_check_ids(chosen, tests, error))
        return NULL;
    plan_sort(tests);
    if (tests->len == 0 && chosen->cases)
        return fail_null(error, "the selection matches none of the cases of --cases");
    if (tests->len == 0 && chosen->routines && !names_function_of_library(chosen))
        return fail_null(error, plan_is_on_host(chosen)
                                    ? "--routine names only CLBlast's extensions, which a host "
                                      "library is not tested for"
                                    : "--routine names only functions that CLBlast lacks; "
                                      "--library tests another BLAS");
    if (tests->len == 0)
        return fail_null(error, "the selection matches no test of the %s tier",
                         tier_words[chosen->tier]);
    if (chosen->shard_count && !shard_keep(tests, chosen->shard, chosen->shard_count, error))
        return NULL;
    if (chosen->explore > 0)
        g_ptr_array_sort_with_data(tests, by_lot, (void *)&chosen->seed);
    if (chosen->all_devices)
        g_ptr_array_sort(tests, overrides_last);
    return g_steal_pointer(&tests);
}

guint plan_end_of_batch(const GPtrArray *tests, guint first) {
    guint end = first;
    while (end < tests->len &&
           ((test *)tests->pdata[end])->batch == ((test *)tests->pdata[first])->batch)
        end++;
    return end;
}

static GPtrArray *replay_test(const char *id, selection *chosen, GError **error) {
    g_auto(GStrv) parts = g_strsplit(id, ".", -1);
    int group = names_choose("group", group_words, parts[0], error);
    if (group < 0)
        return NULL;
    selection wanted = {.groups = 1U << group,
                        .bindings = chosen->bindings,
                        .ids = (char *[]){(char *)id, NULL},
                        .routines = function_find(parts[2]) ? (char *[]){parts[2], NULL} : NULL,
                        .seed = chosen->seed};
    for (; wanted.tier <= TIER_FULL; wanted.tier++) {
        g_autoptr(GPtrArray) tests = plan_matching(&wanted);
        chosen->tier = wanted.tier;
        if (tests->len) {
            chosen->ids = g_strdupv(wanted.ids);
            return g_steal_pointer(&tests);
        }
    }
    return fail_null(error, "there is no test %s; `list` prints the ids", id);
}

test *plan_test_of_case(const blas_case *call, const char *id) {
    test made = test_of(call->function, group_of(call), NULL, NULL);
    made.id = g_strdup(id);
    made.binding = BINDING_REFERENCE;
    made.only_case = g_memdup2(call, sizeof *call);
    return g_memdup2(&made, sizeof made);
}

test *plan_test_of_example(const blas_case *call, binding_id via, const char *aspect_name) {
    g_autofree char *id = g_strjoin(".", group_words[group_of(call)], binding_words[via],
                                    call->function->name, aspect_name, NULL);
    test *made = plan_test_of_case(call, id);
    made->binding = via;
    made->batch = batch_of(made);
    return made;
}

test *plan_test_of_given(const GArray *cases, binding_id via, const char *id) {
    const blas_case *first = &g_array_index(cases, given_case, 0).call;
    test made = test_of(first->function, group_of(first), NULL, NULL);
    made.id = g_strdup(id);
    made.binding = via;
    made.batch = batch_of(&made);
    made.given = cases;
    return g_memdup2(&made, sizeof made);
}

test *plan_test_of_set(const function *called, const tuning_set *set) {
    g_autofree char *name = tuning_set_name(set);
    test made = test_of(called, GROUP_TUNING, &tuning_tiles_aspect, name);
    made.binding = BINDING_REFERENCE;
    made.id = g_strjoin(".", group_words[made.group], binding_words[made.binding], called->name,
                        name, NULL);
    made.tuning_set = set;
    return g_memdup2(&made, sizeof made);
}

GPtrArray *plan_replay(const char *text, selection *chosen, blas_case *call, GError **error) {
    g_autofree char *id = g_strstrip(g_strdelimit(g_strdup(text), "'\"`", ' '));
    if (g_regex_match_simple("^\\w+(\\.\\w+){3}\\z", id, G_REGEX_RAW, 0))
        return replay_test(id, chosen, error);
    if (!case_parse(text, call, error))
        return NULL;
    test made = test_of(call->function, group_of(call), NULL, NULL);
    made.only_case = call;
    chosen->seed = call->seed;
    GPtrArray *tests = g_ptr_array_new_with_free_func((GDestroyNotify)plan_test_free);
    add(&(planner){.chosen = chosen, .tests = tests}, made, "replay", replayed_by(call, chosen));
    return tests;
}
