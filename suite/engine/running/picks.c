#include "picks.h"

typedef struct {
    void *owned;
    GDestroyNotify release;
} kept_thing;

static void release_kept(void *pointer) {
    kept_thing *self = pointer;
    self->release(self->owned);
    g_free(self);
}

static void suite_clear(void *pointer) {
    g_ptr_array_unref(((picked_suite *)pointer)->tests);
    g_hash_table_unref(((picked_suite *)pointer)->ids);
}

picks *picks_new(void) {
    picks *self = NEW(picks, g_array_new(false, false, sizeof(picked_suite)), g_ptr_array_new(),
                      g_ptr_array_new_with_free_func((GDestroyNotify)property_free),
                      g_ptr_array_new_with_free_func(release_kept));
    g_array_set_clear_func(self->suites, suite_clear);
    return self;
}

void picks_free(picks *self) {
    g_array_unref(self->suites);
    g_ptr_array_unref(self->tests);
    g_ptr_array_unref(self->properties);
    g_ptr_array_unref(self->kept);
    g_free(self);
}

void *picks_keep(picks *self, void *owned, GDestroyNotify release) {
    g_ptr_array_add(self->kept, NEW(kept_thing, owned, release));
    return owned;
}

static picked_suite *suite_at(picks *self, pick_place place) {
    FOR_EACH (picked_suite, each, self->suites)
        if (each->place.device == place.device && each->place.emulated == place.emulated)
            return each;
    picked_suite added = {place, g_ptr_array_new(), g_hash_table_new(g_str_hash, g_str_equal)};
    g_array_append_val(self->suites, added);
    return &g_array_index(self->suites, picked_suite, self->suites->len - 1);
}

void picks_add(picks *self, pick_place place, test *which) {
    picked_suite *suite = suite_at(self, place);
    which->if_exposed = false;
    if (g_hash_table_contains(suite->ids, which->id))
        return;
    g_hash_table_add(suite->ids, which->id);
    g_ptr_array_add(suite->tests, which);
}

void picks_say(picks *self, const char *name, const char *sentence) {
    suite_add_once(&(suite_result){.properties = self->properties}, name, sentence);
}

static int real_first(const void *a, const void *b) {
    pick_place left = ((const picked_suite *)a)->place, right = ((const picked_suite *)b)->place;
    return left.emulated != right.emulated ? left.emulated - right.emulated
                                           : (int)left.device - (int)right.device;
}

void picks_finish(picks *self) {
    if (self->suites->len == 0)
        suite_at(self, (pick_place){0, NOT_EMULATED});
    g_array_sort(self->suites, real_first);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const picked_suite, suite, self->suites) {
        plan_sort(suite->tests);
        FOR_EACH_IN (test, each, suite->tests)
            if (g_hash_table_add(seen, each->id))
                g_ptr_array_add(self->tests, each);
    }
    plan_sort(self->tests);
}

GArray *picks_named_places(const target *tested) {
    GArray *places = g_array_new(false, false, sizeof(pick_place));
    bool emulates = tested->options->as_devices != NULL;
    for (guint i = 0; i < (emulates ? tested->emulated : tested->devices)->len; i++)
        g_array_append_vals(places,
                            &(pick_place){emulates ? 0 : i, emulates ? (int)i : NOT_EMULATED}, 1);
    return places;
}

const device *picks_device(const target *tested, pick_place place) {
    return tested->devices->pdata[place.device];
}

const emulated_device *picks_emulated(const target *tested, pick_place place) {
    return place.emulated == NOT_EMULATED ? NULL : tested->emulated->pdata[place.emulated];
}
