#include "shown_defects.h"

#include "function.h"
#include "libraries.h"
#include "wording.h"

#include <stdint.h>
#include <string.h>

enum { MOST_FUNCTIONS_IN_FULL = 8 };

const standing_row standings[] = {
    {"ordinary", "Wrong answers that ordinary calls get here", "ordinary", "warn", "△"},
    {"edge", "Edge cases that go wrong here", "edge cases", "warn", "△"},
    {"overridden", "Seen only with other kernel parameters than this device's own",
     "only with other parameters", "warn", "△"},
    {"minor", "Minor defects that show here", "minor", "warn", "△"},
    {"not-met", "Wrong answers to ordinary calls that this run neither saw nor ruled out",
     "not ruled out", "none", "?"},
    {"gone", "Listed defects that did not show, though their cases ran", "tried and not seen",
     "none", "–"},
    {"untried", "Other listed defects that this run did not meet", "not met", "none", "?"},
    {"cannot-happen", "Defects that cannot happen here", "cannot happen here", "good", "✓"},
};

static defect_standing standing_of(const defect_record *record) {
    static const defect_standing seen[] = {STANDING_ORDINARY, STANDING_EDGE, STANDING_MINOR};
    /* Other parameters are to blame only if the device's own are known to be free of it. */
    if (!record->own.shown && record->overridden.shown && (record->impossible || record->own.tried))
        return STANDING_OVERRIDDEN;
    if (record->own.shown || record->overridden.shown)
        return seen[record->severity];
    if (record->impossible && !record->overridden.tried)
        return STANDING_IMPOSSIBLE;
    if (defect_record_shows_always(record) && (record->own.tried || record->impossible))
        return STANDING_GONE;
    return record->severity == SEVERITY_ORDINARY && !record->impossible ? STANDING_OPEN
                                                                        : STANDING_UNTRIED;
}

static void shown_free(void *pointer) {
    shown_defect *self = pointer;
    g_ptr_array_unref(self->seen_on);
    g_ptr_array_unref(self->tests);
    g_free(self);
}

static size_t case_length(const defect_record *record) {
    return record->smallest ? strlen(record->smallest) : SIZE_MAX;
}

static void add_record(GPtrArray *all, GHashTable *by_id, const suite_result *suite,
                       const defect_record *record) {
    defect_standing standing = standing_of(record);
    if (record->unselected && !standing_is_seen(standing))
        return;
    shown_defect *self = g_hash_table_lookup(by_id, record->id);
    if (!self) {
        self = NEW(shown_defect, .standing = STANDING_COUNT, .seen_on = g_ptr_array_new(),
                   .tests = g_ptr_array_new());
        g_hash_table_insert(by_id, record->id, self);
        g_ptr_array_add(all, self);
    }
    if (standing < self->standing ||
        (standing == self->standing && case_length(record) < case_length(self->record))) {
        self->record = record;
        self->suite = suite;
        self->standing = standing;
    }
    if (standing_is_seen(standing))
        g_ptr_array_add(self->seen_on, (suite_result *)suite);
}

static int by_standing(const void *a, const void *b) {
    return (int)(*(shown_defect *const *)a)->standing - (int)(*(shown_defect *const *)b)->standing;
}

GPtrArray *shown_defects_of(const comparison *shown) {
    GPtrArray *all = g_ptr_array_new_with_free_func(shown_free);
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH_IN (const suite_result, suite, shown->after->suites)
        FOR_EACH_IN (const defect_record, record, suite->defects)
            add_record(all, by_id, suite, record);
    FOR_EACH_IN (change, test, shown->changes) {
        g_auto(GStrv) ids = names_split(test->after ? test->after->defects : NULL, ",");
        for (char **id = ids; *id; id++)
            if (g_hash_table_contains(by_id, *id))
                g_ptr_array_add(((shown_defect *)g_hash_table_lookup(by_id, *id))->tests, test);
    }
    g_ptr_array_sort(all, by_standing);
    return all;
}

static void append_routine(GString *text, const char *family, const char *letters) {
    text_join(text, ", ", "%s", family);
    unsigned count = 0;
    for (const char *letter = "SDCZH"; *letter; letter++)
        if (strchr(letters, *letter))
            g_string_append_printf(text, "%s%c", count++ ? " " : " (", *letter);
    g_string_append(text, count ? ")" : "");
}

char *functions_text(const char *list) {
    g_auto(GStrv) names = names_split(list, ",");
    if (g_strv_length(names) <= MOST_FUNCTIONS_IN_FULL)
        return g_strjoinv(", ", names);
    g_autoptr(GHashTable) letters = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    for (char **name = names; *name; name++) {
        const function *called = function_find(*name);
        bool placed = called && called->precision;
        const char *family = placed ? called->family : *name,
                   *own = placed ? called->precision->letter : "";
        const char *earlier = g_hash_table_lookup(letters, family);
        g_hash_table_insert(letters, (char *)family, g_strconcat(own, earlier, NULL));
    }
    GString *text = g_string_new(NULL);
    g_autoptr(GList) families = names_sorted_keys(letters);
    for (const GList *each = families; each; each = each->next)
        append_routine(text, each->data, g_hash_table_lookup(letters, each->data));
    return g_string_free(text, false);
}

char *defect_status_text(const defect_record *record) {
    g_autofree char *functions = functions_text(record->routines);
    if (record->own.shown)
        return g_strconcat("seen here", *functions ? ", in " : "", functions, NULL);
    if (record->overridden.shown)
        return g_strdup_printf(
            "seen with the parameters of a tuning test or file; with this device's own it %s",
            record->impossible  ? "cannot happen"
            : record->own.tried ? "did not show"
                                : "may show too");
    unsigned cases = record->own.tried + record->overridden.tried;
    if (record->impossible && !cases)
        return g_strdup("cannot happen with this device's parameters and precisions");
    if (!cases)
        return g_strdup("not tried in this run");
    return g_strdup_printf(
        "did not show in %u case%s%s%s", cases, plural(cases),
        record->own.tried ? "" : " with other parameters",
        defect_record_shows_always(record) ? "" : ", but it does not show in every one");
}

char *defect_headline(const defect_record *record) {
    const char *summary = text_or(record->summary, record->id), *product = record->product;
    bool of_binding = product && !strstr(summary, product);
    FOR_EACH_LIBRARY (row)
        of_binding &= g_strcmp0(product, row->title) != 0;
    return g_strconcat(of_binding ? product : "", of_binding ? ": " : "", summary, NULL);
}
