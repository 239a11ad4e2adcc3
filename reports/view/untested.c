/* What a run did not test. */
#include "binding_results.h"
#include "overview.h"
#include "tested_library.h"
#include "wording.h"

#define add(all, filter, ...) g_ptr_array_add(all, property_new(filter, phrase(__VA_ARGS__)))

/* Where the user chose the routines, the others are not spoken of. */
static void add_functions(GPtrArray *all, const report *now) {
    enum { LEFT_OUT, NOT_RUN, SKIPPED, UNIMPLEMENTED, COMPUTED, STATES };
    if (report_property(now, PROPERTY_COMMAND))
        return;
    g_autofree int *states = g_new0(int, function_whole_table()->len);
    FOR_EACH_IN (const suite_result, suite, now->suites)
        FOR_EACH_IN (const test_result, test, suite->results) {
            const function *called =
                g_str_has_prefix(test->id, "numeric.") ? result_function(test) : NULL;
            int state = test->spared                       ? LEFT_OUT
                        : test->verdict == VERDICT_NOT_RUN ? NOT_RUN
                        : !result_ran(test)                ? SKIPPED
                        : test->unimplemented              ? UNIMPLEMENTED
                                                           : COMPUTED;
            if (called)
                states[function_position(called)] = MAX(states[function_position(called)], state);
        }
    unsigned counts[STATES] = {0}, total = 0;
    g_autofree char *idle = NULL;
    bool on_host = report_property(now, PROPERTY_LIBRARY_KIND) != NULL;
    for (size_t i = 0; i < function_whole_table()->len; i++) {
        if (!function_is_in(function_at(i), on_host))
            continue;
        comma_list_add(&idle, states[i] == UNIMPLEMENTED ? function_at(i)->name : NULL);
        counts[states[i]] += function_at(i)->routine != NULL;
        total += function_at(i)->routine != NULL;
    }
    g_autofree char *names = functions_text(idle),
                    *unrun = g_strdup_printf(", %u not run", counts[NOT_RUN]);
    bool is_quick = g_strcmp0(report_property(now, "tier"), "quick") == 0 &&
                    !report_property(now, PROPERTY_ALL_DEVICES);
    if (on_host && counts[COMPUTED] == total)
        return;
    if (!report_property(now, PROPERTY_NARROWED))
        add(all, "",
            "The tests cover %u of %u functions: %u computed, %u not implemented, "
            "%u skipped%s.%s",
            total - counts[LEFT_OUT], total, counts[COMPUTED], counts[UNIMPLEMENTED],
            counts[SKIPPED], counts[NOT_RUN] ? unrun : "",
            counts[LEFT_OUT] && is_quick ? " The standard tier has all." : "");
    else if (idle)
        add(all, "", "Not implemented by the library, so nothing was computed: %s", names);
}

/* Another shard may launch them. */
char *untested_kernels(const report *now) {
    char *idle = NULL;
    FOR_EACH_IN (const suite_result, suite, now->suites) {
        g_autofree char *built = NULL, *launched = NULL;
        FOR_EACH_IN (const property, each, suite->properties)
            if (g_str_equal(each->name, PROPERTY_BUILT_KERNELS) && !suite_property(suite, "shard"))
                comma_list_add(&built, each->value);
        g_autoptr(GHashTable) lists = g_hash_table_new(g_str_hash, g_str_equal);
        FOR_EACH_IN (const test_result, test, suite->results)
            if (built && test->kernels && g_hash_table_add(lists, test->kernels))
                comma_list_add(&launched, test->kernels);
        g_auto(GStrv) names = names_split(text_or(built, ""), ",");
        for (char **name = names; *name; name++)
            comma_list_add(&idle, comma_list_has(text_or(launched, ""), *name) ? NULL : *name);
    }
    return idle;
}

static void add_idle_kernels(GPtrArray *all, const report *now) {
    g_autofree char *idle = untested_kernels(now),
                    *prose = idle ? comma_list_in_prose(idle, G_MAXUINT) : NULL;
    if (idle)
        add(all, "", "Kernels that were built and never launched: %s.", prose);
}

static void add_open_defects(GPtrArray *all, const overview *self) {
    g_autofree char *ids = NULL;
    FOR_EACH_IN (const shown_defect, each, self->defects)
        if (each->standing == STANDING_OPEN)
            comma_list_add(&ids, each->record->id);
    g_autofree char *prose = comma_list_in_prose(ids, 2);
    if (ids)
        add(all, "", "Known wrong answers that were not ruled out: %s.", prose);
}

static void add_absent_bindings(GPtrArray *all, const report *now) {
    FOR_EACH_BINDING (id) {
        const char *reason = report_property(now, binding_property(binding_words[id], "skipped"));
        if (!reason)
            continue;
        unsigned tests = 0;
        FOR_EACH_IN (const suite_result, suite, now->suites)
            tests += suite_binding_tally(suite, id).tests;
        if (tests)
            add(all, phrase("binding=%s", binding_words[id]), "%u test%s through %s: %s", tests,
                plural(tests), bindings[id]->title, reason);
        else if (!report_property(now, PROPERTY_NARROWED))
            add(all, "", "%s: %s", bindings[id]->title, reason);
    }
}

static int by_count(const void *a, const void *b, void *counts) {
    return GPOINTER_TO_INT(g_hash_table_lookup(counts, b)) -
           GPOINTER_TO_INT(g_hash_table_lookup(counts, a));
}

static void add_skipped(GPtrArray *all, const report *now) {
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH_IN (const suite_result, suite, now->suites)
        FOR_EACH_IN (const test_result, test, suite->results)
            if (test->verdict == VERDICT_SKIPPED && test->text &&
                !result_lacks_binding(test, suite) &&
                (!test->spared || suite_property(suite, PROPERTY_NARROWED)))
                g_hash_table_insert(
                    counts, test->text,
                    GINT_TO_POINTER(GPOINTER_TO_INT(g_hash_table_lookup(counts, test->text)) + 1));
    g_autoptr(GList) reasons = g_list_sort_with_data(names_sorted_keys(counts), by_count, counts);
    for (const GList *each = reasons; each; each = each->next) {
        unsigned tests = GPOINTER_TO_UINT(g_hash_table_lookup(counts, each->data));
        add(all, "state=skipped", "%u test%s: %s", tests, plural(tests), (char *)each->data);
    }
}

GPtrArray *untested_of(const overview *self) {
    const report *now = self->shown->after;
    GPtrArray *all = g_ptr_array_new_with_free_func((GDestroyNotify)property_free);
    /* The table of calls says which went unchecked. */
    if (report_is_of(now, COMMAND_WATCH))
        return all;
    add_functions(all, now);
    const char *left_out = report_property(now, PROPERTY_LEFT_OUT);
    if (left_out)
        add(all, "", "Left out by the other options: %s", left_out);
    add_open_defects(all, self);
    add_idle_kernels(all, now);
    add_absent_bindings(all, now);
    add_skipped(all, now);
    return all;
}
