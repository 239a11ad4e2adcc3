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
    bool due;       /* this shard has tests that could meet it */
    bool elsewhere; /* other shards have too */
    bool met;
    char *obstacle; /* the first that a test met */
} entry;

struct ledger {
    GPtrArray *entries, *of_tests;
    GHashTable *lines; /* entry, by the text of its case */
    const device *where;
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

static bool has_set(const test *which, const void *set) {
    return which->tuning_set == set;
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

static bool plans_nothing(plan_maker *plan, selection narrower) {
    narrower.shard_count = 0;
    g_autoptr(GPtrArray) tests = plan(&narrower, NULL);
    return !tests;
}

/* Beside --test, which says exactly what is to run, the other options only leave tests out. */
static void add_routine(ledger *self, const selection *chosen, plan_maker *plan, char *pattern) {
    entry *added = add(self, "--routine", pattern, has_function, pattern);
    selection alone = *chosen;
    alone.routines = (char *[]){pattern, NULL};
    alone.ids = NULL;
    if ((chosen->cases || !chosen->ids) && chosen->routines[1] && plans_nothing(plan, alone))
        mark(added, chosen->cases ? "the file of cases has no call of it"
                                  : "the selection has no test of it");
}

static void add_named(ledger *self, const selection *chosen, plan_maker *plan,
                      const GPtrArray *whole) {
    for (char **pattern = chosen->ids; pattern && *pattern; pattern++)
        add(self, "--test", *pattern, has_id, *pattern);
    for (char **pattern = chosen->routines; pattern && *pattern; pattern++)
        add_routine(self, chosen, plan, *pattern);
    for (guint i = 0; chosen->tuning_sets && plan == plan_tests && i < chosen->tuning_sets->len;
         i++) {
        const tuning_set *set = chosen->tuning_sets->pdata[i];
        if (set->from_tuner)
            add(self, "The tuning in", set->origin, has_set, set);
    }
    unsigned planned = 0;
    FOR_EACH_IN (const test, each, whole)
        planned |= 1U << each->binding;
    FOR_EACH_BINDING (id) {
        if (chosen->ids || !(chosen->bindings & 1U << id))
            continue;
        entry *added = add(self, "--binding", binding_words[id], has_binding, bindings[id]);
        if (!(planned & 1U << id))
            mark(added, "the selection has no test through it");
    }
}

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

/* An application needs the precision of its own calls. Nothing else asks for one that is not there.
 */
static bool counts_for(const ledger *self, const entry *asked, const test *which) {
    const function *called = function_of(which);
    return asked->belongs(which, asked->key) &&
           (!called || !called->precision ||
            strstr(self->where->precisions, called->precision->letter));
}

/* A function that is named in full fares alike in every shard. */
static void note_planned(const ledger *self, const test *which, bool here) {
    FOR_EACH_IN (entry, each, self->of_tests)
        each->elsewhere |= !here && counts_for(self, each, which) &&
                           !(each->belongs == has_function && function_find(each->key));
    g_autoptr(GArray) cases = which->own_calls ? plan_cases(which, TIER_QUICK, 0) : NULL;
    for (guint i = 0; cases && i < cases->len; i++) {
        entry *line = line_of(self, &g_array_index(cases, blas_case, i));
        *(here ? &line->due : &line->elsewhere) = true;
    }
}

ledger *ledger_new(const selection *chosen, plan_maker *plan, const GPtrArray *whole,
                   const GPtrArray *tests, const device *where, const char *device_name) {
    ledger *self = g_new(ledger, 1);
    *self = (ledger){.entries = g_ptr_array_new_with_free_func(entry_free),
                     .of_tests = g_ptr_array_new(),
                     .lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                     .where = where};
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
    g_ptr_array_unref(self->entries);
    g_free(self);
}

void ledger_note_test(ledger *self, const test *which, const test_result *result,
                      bool binding_is_absent) {
    const char *obstacle =
        result->verdict == VERDICT_SKIPPED && !result->speed ? result->text : NULL;
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&self->lock);
    FOR_EACH_IN (entry, each, self->of_tests)
        if (result->verdict != VERDICT_NOT_RUN && counts_for(self, each, which) &&
            (!binding_is_absent || each->belongs == has_id))
            mark(each, obstacle);
}

void ledger_note_call(ledger *self, const blas_case *call, const char *obstacle) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&self->lock);
    mark(line_of(self, call), obstacle);
}

void ledger_settle(const ledger *self, suite_result *suite) {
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
