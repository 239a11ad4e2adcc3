#include "defect_devices.h"

/* One way in which the parameters of one function can meet the condition. */
typedef struct {
    const function *called;
    const char *key; /* interned */
} form;

typedef struct {
    identity who;
    GArray *forms;
    /* The sum of the parameters that the condition names. Small ones make for small cases. */
    size_t weight;
} candidate;

static void add_form(candidate *self, const function *called, const char *name, int kind) {
    form added = {called, phrase("%s %s %d", called->name, name, kind)};
    g_array_append_val(self->forms, added);
}

static void add_forms_of_set(candidate *self, const defect *known, const function *called,
                             const tuning_set *set) {
    for (size_t i = 0; set->kernel->tunables[i].name; i++) {
        const tunable *each = &set->kernel->tunables[i];
        size_t value = set->values[i];
        if (!condition_names(known->when, each->name))
            continue;
        self->weight += value;
        add_form(self, called, each->name, (int)MIN(value, 2));
        if (!each->mirror || !condition_names(known->when, each->mirror))
            continue;
        size_t other = tuning_set_value(set, each->mirror);
        add_form(self, called, each->name, 4 + (value > other) - (value < other));
    }
}

static candidate candidate_of(const defect *known, const device_parameters *own,
                              device_filter *can_run, const void *context) {
    candidate self = {.forms = g_array_new(false, false, sizeof(form))};
    FOR_EACH (const function, called, function_table()) {
        if (!called->routine || !defect_can_happen_in(known, called, own) ||
            !can_run(called, own, context))
            continue;
        add_form(&self, called, "", 0);
        g_autoptr(GPtrArray) sets = device_parameters_for(own, called);
        for (guint i = 0; known->when && i < sets->len; i++)
            add_forms_of_set(&self, known, called, sets->pdata[i]);
    }
    return self;
}

static void candidate_clear(void *pointer) {
    g_array_unref(((candidate *)pointer)->forms);
}

static GArray *candidates_of(const defect *known, const device_database *database,
                             device_filter *can_run, const void *context) {
    GArray *all = g_array_new(false, false, sizeof(candidate));
    g_array_set_clear_func(all, candidate_clear);
    g_autoptr(GArray) identities = device_database_identities(database);
    FOR_EACH (const identity, who, identities) {
        if (!defect_affects(known,
                            &(defect_context){.device = identity_title(who), .asked = known->id}))
            continue;
        g_autoptr(device_parameters) own = device_database_parameters(database, who);
        candidate added = candidate_of(known, own, can_run, context);
        added.who = *who;
        g_array_append_val(all, added);
    }
    return all;
}

/* The one that adds most; NULL if none adds anything. */
static const candidate *best_of(const GArray *candidates, GHashTable *seen) {
    const candidate *best = NULL;
    unsigned most = 0;
    FOR_EACH (const candidate, each, candidates) {
        unsigned count = 0;
        FOR_EACH (const form, one, each->forms)
            count += !g_hash_table_contains(seen, one->key);
        if (count > most || (best && count == most && each->weight < best->weight)) {
            best = each;
            most = count;
        }
    }
    return best;
}

/* Returns the functions of its forms that are new. */
static GPtrArray *take(const candidate *self, GHashTable *seen) {
    GPtrArray *functions = g_ptr_array_new();
    FOR_EACH (const form, each, self->forms)
        if (g_hash_table_add(seen, (char *)each->key) &&
            !g_ptr_array_find(functions, each->called, NULL))
            g_ptr_array_add(functions, (function *)each->called);
    return functions;
}

static void chosen_clear(void *pointer) {
    g_ptr_array_unref(((chosen_device *)pointer)->functions);
}

GArray *defect_devices_choose(const defect *known, const device_database *database,
                              const device_parameters *covered, device_filter *can_run,
                              const void *context) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    if (covered) {
        candidate real = candidate_of(known, covered, can_run, context);
        g_ptr_array_unref(take(&real, seen));
        candidate_clear(&real);
    }
    g_autoptr(GArray) candidates = candidates_of(known, database, can_run, context);
    GArray *chosen = g_array_new(false, false, sizeof(chosen_device));
    g_array_set_clear_func(chosen, chosen_clear);
    for (const candidate *best = NULL; (best = best_of(candidates, seen));)
        g_array_append_vals(chosen, &(chosen_device){best->who, take(best, seen)}, 1);
    return chosen;
}
