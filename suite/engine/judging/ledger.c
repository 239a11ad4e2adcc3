#include "ledger.h"

#include "case_text.h"
#include "names.h"
#include "tuning_sets.h"
#include "wording.h"

#include <string.h>

typedef bool belonging(const test *which, const void *key);

typedef struct {
    char *name;
    belonging *belongs; /* NULL for a line, and for what has no test */
    const void *key;
    bool alike;     /* it fares alike in every shard */
    bool due;       /* this shard has tests that could meet it */
    bool elsewhere; /* other shards have too */
    bool met;
    char *obstacle; /* the first that a test met */
} entry;

struct ledger {
    GPtrArray *entries, *of_tests;
    GHashTable *lines; /* entry, by the text of its case */
    const device *where;
    bool timing;
    GString *left_out;
    GMutex lock;
};

static const function *function_of(const test *which) {
    return which->function ? which->function : function_find(which->subject);
}

static bool has_id(const test *which, const void *pattern) {
    return names_glob(pattern, which->id);
}

/* A scenario may be skipped for reasons of its own, so it speaks only for a function without cases.
 */
static bool has_function(const test *which, const void *pattern) {
    const function *called = function_of(which);
    if (called && called->routine && which->scenario)
        return false;
    return called && (function_matches(called, pattern) ||
                      (called->size_query && function_matches(called->size_query, pattern)));
}

static bool has_member(const test *which, const void *member) {
    return which->function == member;
}

static bool has_set(const test *which, const void *set) {
    return which->tuning_set == set;
}

static bool has_any_set(const test *which, G_GNUC_UNUSED const void *key) {
    return which->tuning_set != NULL;
}

static bool has_group(const test *which, const void *word) {
    return group_words[which->group] == word;
}

static bool has_binding(const test *which, const void *about) {
    return bindings[which->binding] == about;
}

static bool is_any(G_GNUC_UNUSED const test *which, G_GNUC_UNUSED const void *key) {
    return true;
}

static void entry_free(void *pointer) {
    entry *self = pointer;
    g_free(self->name);
    g_free(self->obstacle);
    g_free(self);
}

static entry *add(ledger *self, const char *option, const char *name, belonging *belongs,
                  const void *key) {
    entry *added = g_new(entry, 1);
    *added = (entry){.name = g_strjoin(" ", option, name, NULL), .belongs = belongs, .key = key};
    g_ptr_array_add(self->entries, added);
    if (belongs)
        g_ptr_array_add(self->of_tests, added);
    return added;
}

static void mark(entry *self, const char *obstacle) {
    self->due = true;
    self->met |= !obstacle;
    text_keep_first(&self->obstacle, obstacle);
}

static bool is_planned(const GPtrArray *whole, belonging *belongs, const void *key) {
    FOR_EACH_IN (const test, each, whole)
        if (belongs(each, key))
            return true;
    return false;
}

static void leave_out(ledger *self, const char *option, const char *name) {
    text_join(self->left_out, ", ", "%s %s", option, name);
}

/* Only the plan knows which routines a scenario calls. */
static bool plans_routine(plan_maker *plan, selection alone, char *pattern) {
    GStrv ids = g_steal_pointer(&alone.ids);
    alone.routines = (char *[]){pattern, NULL};
    alone.shard_count = 0;
    g_autoptr(GPtrArray) tests = plan(&alone, NULL);
    for (guint i = 0; tests && i < tests->len; i++)
        if (!ids || names_any_glob(NAMES(ids), ((const test *)tests->pdata[i])->id))
            return true;
    return false;
}

static bool has_line(const GArray *cases, const char *pattern) {
    for (guint i = 0; i < cases->len; i++)
        if (has_function(&(test){.function = g_array_index(cases, given_case, i).call.function},
                         pattern))
            return true;
    return false;
}

/* A family or a glob asks for each of its functions, or for timing, each that computes. */
static void add_routine(ledger *self, const selection *chosen, plan_maker *plan, char *pattern) {
    bool in_full = function_find(pattern) != NULL;
    guint before = self->entries->len;
    g_autofree char *option = g_strconcat("--routine ", pattern, ":", NULL);
    for (size_t i = 0; !in_full && i < function_whole_table()->len; i++) {
        const function *each = function_at(i);
        if (each->routine && function_is_in(each, self->where->on_host) &&
            function_matches(each, pattern) &&
            !(self->timing && each->routine->unimplemented && !self->where->on_host))
            add(self, option, each->name, has_member, each);
    }
    if (self->entries->len == before)
        add(self, "--routine", pattern, has_function, pattern)->alike = in_full;
    if (chosen->cases && !has_line(chosen->cases, pattern))
        mark(add(self, "--routine", pattern, NULL, NULL), "the file of cases has no call of it");
    else if (chosen->routines[1] && !plans_routine(plan, *chosen, pattern))
        leave_out(self, "--routine", pattern);
}

/* The other options may leave out some of its sets, but not all. */
static void add_tuning(ledger *self, const GPtrArray *sets, const GPtrArray *whole) {
    entry *any = add(self, "--tuning", NULL, has_any_set, NULL);
    if (!is_planned(whole, has_any_set, NULL)) {
        mark(any, "the selection has no test of its parameters");
        return;
    }
    unsigned untried = 0;
    FOR_EACH_IN (const tuning_set, set, sets) {
        if (!set->from_tuner || self->timing)
            continue;
        add(self, "The tuning in", set->origin, has_set, set);
        untried += !is_planned(whole, has_set, set);
    }
    g_autofree char *count = g_strdup_printf("%u of %u parameter sets", untried, sets->len);
    if (untried)
        leave_out(self, count, "of --tuning");
}

static void add_named(ledger *self, const selection *chosen, plan_maker *plan,
                      const GPtrArray *whole) {
    for (char **pattern = chosen->ids; pattern && *pattern; pattern++)
        add(self, "--test", *pattern, has_id, *pattern);
    for (char **pattern = chosen->routines; pattern && *pattern; pattern++)
        add_routine(self, chosen, plan, *pattern);
    for (unsigned id = 0; id < GROUP_COUNT; id++)
        if (chosen->groups & 1U << id && !is_planned(whole, has_group, group_words[id]))
            leave_out(self, "--group", group_words[id]);
    FOR_EACH_BINDING (id) {
        if (!(chosen->named_bindings & 1U << id))
            continue;
        add(self, "--binding", binding_words[id], has_binding, bindings[id]);
        if (!is_planned(whole, has_binding, bindings[id]))
            leave_out(self, "--binding", binding_words[id]);
    }
    if (chosen->tuning_sets)
        add_tuning(self, chosen->tuning_sets, whole);
}

/* NULL for a call that comes from a report, and not from a file of cases. */
static entry *line_of(const ledger *self, const blas_case *call) {
    g_autofree char *text = case_format(call);
    return g_hash_table_lookup(self->lines, text);
}

static void add_lines(ledger *self, const selection *chosen) {
    for (guint i = 0; chosen->cases && i < chosen->cases->len; i++) {
        const given_case *each = &g_array_index(chosen->cases, given_case, i);
        char *text = case_format(&each->call);
        g_autofree char *name = g_strdup_printf("line %u ('%s')", each->line, text),
                        *file = g_strconcat(chosen->cases_file, ",", NULL);
        g_hash_table_insert(self->lines, text, add(self, file, name, NULL, NULL));
    }
}

/* An application needs the precision of its own calls, and a tuning must be tried in some. Nothing
 * else asks for one that is not there. */
static bool counts_for(const ledger *self, const entry *asked, const test *which) {
    const function *called = function_of(which);
    return asked->belongs(which, asked->key) &&
           (!called || !called->precision || asked->belongs == has_any_set ||
            strstr(self->where->precisions, called->precision->letter));
}

static void note_planned(const ledger *self, const test *which, bool here) {
    FOR_EACH_IN (entry, each, self->of_tests)
        each->elsewhere |= !here && !each->alike && counts_for(self, each, which);
    g_autoptr(GArray) cases = which->own_calls ? plan_cases(which, TIER_QUICK, 0) : NULL;
    for (guint i = 0; cases && i < cases->len; i++) {
        entry *line = line_of(self, &g_array_index(cases, blas_case, i));
        if (line)
            *(here ? &line->due : &line->elsewhere) = true;
    }
}

ledger *ledger_new(const selection *chosen, plan_maker *plan, const GPtrArray *whole,
                   const GPtrArray *tests, const device *where, const char *device_name) {
    ledger *self = g_new(ledger, 1);
    *self = (ledger){.entries = g_ptr_array_new_with_free_func(entry_free),
                     .of_tests = g_ptr_array_new(),
                     .lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                     .where = where,
                     .timing = plan != plan_tests,
                     .left_out = g_string_new(NULL)};
    add_named(self, chosen, plan, whole);
    add_lines(self, chosen);
    if (device_name)
        add(self, "The device", device_name, is_any, NULL);
    g_autoptr(GHashTable) here = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH_IN (const test, each, tests)
        g_hash_table_add(here, each->id);
    FOR_EACH_IN (const test, each, whole)
        note_planned(self, each, g_hash_table_contains(here, each->id));
    return self;
}

void ledger_free(ledger *self) {
    g_ptr_array_unref(self->of_tests);
    g_hash_table_unref(self->lines);
    g_string_free(self->left_out, true);
    g_ptr_array_unref(self->entries);
    g_free(self);
}

/* A call whose time could not be compared has still run. */
static const char *obstacle_of(const ledger *self, const test_result *result) {
    if (result->same)
        return NULL;
    if (self->timing && result->verdict == VERDICT_KNOWN_DEFECT && !result->speed)
        return "a known defect kept it from being timed";
    return result->verdict == VERDICT_SKIPPED && !(self->timing && result->cases) ? result->text
                                                                                  : NULL;
}

static bool has_obstacle(const ledger *self, const char *obstacle) {
    FOR_EACH_IN (const entry, each, self->entries)
        if (!each->met && !each->belongs && g_strcmp0(each->obstacle, obstacle) == 0)
            return true;
    return false;
}

void ledger_note_test(ledger *self, const test *which, const test_result *result,
                      bool binding_is_absent) {
    if (result->verdict == VERDICT_NOT_RUN || result->spared)
        return;
    const char *obstacle = obstacle_of(self, result);
    if (which->own_calls && which->only_case)
        ledger_note_call(self, which->only_case, obstacle);
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&self->lock);
    FOR_EACH_IN (entry, each, self->of_tests)
        if (counts_for(self, each, which) && (!binding_is_absent || each->belongs == has_id))
            mark(each, obstacle);
    if (which->demanded && obstacle && !has_obstacle(self, obstacle))
        mark(add(self, "The test", which->id, NULL, NULL), obstacle);
}

void ledger_note_call(ledger *self, const blas_case *call, const char *obstacle) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&self->lock);
    entry *line = line_of(self, call);
    if (line)
        mark(line, obstacle);
}

void ledger_settle(const ledger *self, suite_result *suite) {
    suite_add_property(suite, PROPERTY_LEFT_OUT, self->left_out->len ? self->left_out->str : NULL);
    FOR_EACH_IN (const entry, each, self->entries) {
        if (!each->due)
            continue;
        g_autofree char *key = g_strconcat(PROPERTY_REQUEST, each->name, NULL),
                        *sentence =
                            each->met
                                ? NULL
                                : g_strdup_printf(
                                      "%s was asked for and did not run: %s.", each->name,
                                      each->obstacle ? each->obstacle : "its test ended before it");
        suite_add_property(suite, each->elsewhere ? key : PROPERTY_UNMET,
                           each->elsewhere && each->met ? REQUEST_MET : sentence);
    }
}
