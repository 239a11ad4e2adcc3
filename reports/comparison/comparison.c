#include "comparison.h"

#include "binding.h"
#include "merge.h"
#include "tested_library.h"
#include "wording.h"

const char *const change_words[] = {"regression",    "vanished",      "now_skipped",
                                    "new_failure",   "looks_slower",  "less_accurate",
                                    "newly_covered", "still_failing", "inconclusive",
                                    "fixed",         "appeared",      "unchanged"};
const char *const change_titles[] = {
    "Regressions",
    "Vanished",
    "Now skipped or not run",
    "Failing, with no earlier result",
    "Slower than in the other run; only `bench --baseline` can rule out noise",
    "Less accurate, within the bound",
    "Newly covered: known defects in cases that the baseline never ran",
    "Still failing",
    "Inconclusive: defects that came or went by chance, or with other cases",
    "Fixed",
    "Appeared",
    "Unchanged"};

static void add_change(comparison *self, const suite_pair *suites, const test_result *before,
                       const test_result *after) {
    change *made = change_between(suites, before, after);
    for (guint i = 0; !self->before && after && i < after->failures->len; i++)
        change_add_failure(made, after, after->failures->pdata[i]);
    self->counts[made->kind]++;
    g_ptr_array_add(self->changes, made);
}

#define add_difference(self, ...) names_add_once((self)->differences, phrase(__VA_ARGS__))

/* For the changes from position `first` on, which are those of the two suites. */
static void note_cases(comparison *self, const suite_pair *suites, guint first) {
    unsigned other_cases = 0;
    for (guint i = first; i < self->changes->len; i++) {
        const change *each = self->changes->pdata[i];
        other_cases += result_ran(each->before) && result_ran(each->after) &&
                       g_strcmp0(each->before->digest, each->after->digest) != 0;
    }
    if (other_cases && !suite_property(suites->after, PROPERTY_ALL_DEVICES))
        add_difference(self,
                       "%u test%s had other cases than in the baseline; run "
                       "it again for an exact comparison",
                       other_cases, plural(other_cases));
}

static GHashTable *results_by_id(const GPtrArray *results) {
    GHashTable *table = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH_IN (test_result, result, results)
        g_hash_table_insert(table, result->id, result);
    return table;
}

static void compare_suites(comparison *self, const suite_pair *suites) {
    static const GPtrArray none;
    const GPtrArray *before = suites->before ? suites->before->results : &none,
                    *after = suites->after ? suites->after->results : &none;
    g_autoptr(GHashTable) unmatched = results_by_id(before);
    guint first = self->changes->len;
    FOR_EACH_IN (const test_result, result, after) {
        add_change(self, suites, g_hash_table_lookup(unmatched, result->id), result);
        g_hash_table_remove(unmatched, result->id);
    }
    FOR_EACH_IN (const test_result, result, before)
        if (g_hash_table_contains(unmatched, result->id))
            add_change(self, suites, result, NULL);
    note_cases(self, suites, first);
}

/* Whether the tests that showed a defect in one run bear out that the other run's library is free
   of it. A test that is red there may hide it, and if it is listed there, one of them must have
   run. */
static bool tests_bear_out(const comparison *self, const defect_change *found, bool needs_a_test) {
    bool any_ran = false;
    FOR_EACH_IN (const change, each, self->changes) {
        const test_result *with = found->only_now ? each->after : each->before,
                          *without = found->only_now ? each->before : each->after;
        if (each->suite != found->suite || !with || !result_ran(without) ||
            !result_shows_defect(with, found->record->id))
            continue;
        if (verdict_is_red(without->verdict))
            return false;
        any_ran = true;
    }
    return any_ran || !needs_a_test;
}

static void add_defects(comparison *self, const suite_pair *suites, bool only_now) {
    const suite_result *one = only_now ? suites->after : suites->before,
                       *other = only_now ? suites->before : suites->after;
    FOR_EACH_IN (const defect_record, each, one->defects) {
        defect_status status = defect_record_status(each);
        const defect_record *there = suite_defect(other, each->id);
        bool possible = status == DEFECT_NOT_TRIED ||
                        (status == DEFECT_NOT_SHOWN && !defect_record_shows_always(each)),
             has = status == DEFECT_SEEN || (possible && !there);
        defect_change found = {.suite = suites->after, .record = each, .only_now = only_now};
        if (has && !each->unselected && suite_lacks_defect(other, one, each) &&
            tests_bear_out(self, &found, there && !there->impossible))
            g_array_append_val(self->defects, found);
    }
}

static void note_property(comparison *self, const suite_result *before, const suite_result *after,
                          const char *name) {
    const char *was = suite_property_or(before, name, "none"),
               *is = suite_property_or(after, name, "none");
    if (!g_str_equal(was, is))
        add_difference(self, "%s differs: %s, now %s", name, was, is);
}

static void note_differences(comparison *self, const suite_result *before,
                             const suite_result *after) {
    static const char *const names[] = {PROPERTY_COMMAND,
                                        PROPERTY_BASELINE,
                                        "device",
                                        PROPERTY_AS_DEVICE,
                                        PROPERTY_DATABASE,
                                        PROPERTY_LIBRARY_KIND,
                                        PROPERTY_KERNEL_SET,
                                        PROPERTY_PROCESSOR,
                                        "platform",
                                        "driver",
                                        "tier",
                                        "seed",
                                        "selection",
                                        "shard",
                                        "fast_compile",
                                        "known_defects",
                                        "build_options",
                                        "clblast_conform_version"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        note_property(self, before, after, names[i]);
    FOR_EACH_BINDING (id) {
        if (!bindings[id]->product)
            continue;
        note_property(self, before, after, binding_property(bindings[id]->runtime, "version"));
        note_property(self, before, after, binding_property(bindings[id]->product_key, "version"));
    }
    if (suites_differ_on(before, after, PROPERTY_PARAMETERS))
        add_difference(self, "the device's kernel parameters differ: %s, now %s",
                       suite_property(before, PROPERTY_PARAMETERS),
                       suite_property(after, PROPERTY_PARAMETERS));
    if (suites_differ_on(before, after, PROPERTY_DEFECTS_DIGEST))
        add_difference(self, "the lists of known defects differ");
    if (!suite_library(before).digest && suite_pair_of(before, after).same_library)
        add_difference(self, "the baseline has no checksum of its library, which counts "
                             "as the same by path and version");
    unsigned missed = suite_tally(before).of[VERDICT_NOT_RUN];
    if (missed)
        add_difference(self, "the earlier run ended with %u test%s not run", missed,
                       plural(missed));
}

/* What two suites must share to be paired: number and name, then the name, then nothing. */
enum { BY_SUITE_NAME, BY_DEVICE_NAME, BY_ORDER, PAIRING_COUNT };

/* One of all emulated devices has no other partner than itself. */
static const char *pairing_key(const suite_result *suite, int pairing) {
    return pairing == BY_SUITE_NAME || suite_property(suite, PROPERTY_ALL_DEVICES) ? suite->name
           : pairing == BY_DEVICE_NAME ? suite_property_or(suite, "device", suite->name)
                                       : "";
}

/* Moves suites out of `unpaired` into the empty places of `partners`, one for each later suite. */
static void pair_suites(const GPtrArray *later, GPtrArray *unpaired,
                        const suite_result **partners) {
    for (int pairing = 0; pairing < PAIRING_COUNT; pairing++)
        for (guint i = 0; i < later->len; i++)
            for (guint j = 0; !partners[i] && j < unpaired->len; j++)
                if (g_str_equal(pairing_key(later->pdata[i], pairing),
                                pairing_key(unpaired->pdata[j], pairing)))
                    partners[i] = g_ptr_array_steal_index(unpaired, j);
}

comparison *comparison_new(const report *before, const report *after) {
    comparison *self = NEW(comparison, .before = before, .after = after,
                           .changes = g_ptr_array_new_with_free_func((GDestroyNotify)change_free),
                           .differences = g_ptr_array_new(),
                           .defects = g_array_new(false, false, sizeof(defect_change)));
    g_autoptr(GPtrArray) unpaired = g_ptr_array_new();
    if (before)
        g_ptr_array_extend(unpaired, before->suites, NULL, NULL);
    g_autofree const suite_result **partners = g_new0(const suite_result *, after->suites->len);
    pair_suites(after->suites, unpaired, partners);
    for (guint i = 0; i < after->suites->len; i++) {
        const suite_result *suite = after->suites->pdata[i];
        suite_pair suites = suite_pair_of(partners[i], suite);
        compare_suites(self, &suites);
        if (partners[i] && !suites.same_library && !suite_property(suite, PROPERTY_ALL_DEVICES)) {
            add_defects(self, &suites, true);
            add_defects(self, &suites, false);
        }
        if (partners[i])
            note_differences(self, partners[i], suite);
        else if (before)
            add_difference(self, "only the later run has device %s", suite->name);
    }
    FOR_EACH_IN (const suite_result, suite, unpaired) {
        compare_suites(self, &(suite_pair){.before = suite});
        add_difference(self, "only the earlier run has device %s", suite->name);
    }
    return self;
}

void comparison_free(comparison *self) {
    g_ptr_array_unref(self->changes);
    g_ptr_array_unref(self->differences);
    g_array_unref(self->defects);
    g_free(self);
}

bool comparison_check_baseline(const report *before, const char *name, GError **error) {
    report_counts total = report_tally(before);
    return total.of[VERDICT_SKIPPED] + total.of[VERDICT_NOT_RUN] < total.tests || total.same ||
           fail(error, "%s cannot be a baseline: none of its tests ran%s", name,
                total.of[VERDICT_NOT_RUN] ? ", since that run was interrupted" : "");
}

/* With --defect and --failed each device has tests of its own, and one that is absent has none. */
static GHashTable *wanted_of(const suite_result *earlier, const report *planned) {
    FOR_EACH_IN (const suite_result, suite, planned->suites)
        if (g_str_equal(suite->name, earlier->name))
            return results_by_id(suite->results);
    const suite_result *first = planned->suites->pdata[0];
    bool both_real =
        !suite_property(earlier, PROPERTY_AS_DEVICE) && !suite_property(first, PROPERTY_AS_DEVICE);
    return results_by_id(report_is_picked(planned) && !both_real ? &(GPtrArray){0}
                                                                 : first->results);
}

unsigned comparison_narrow_baseline(report *before, const report *planned) {
    const suite_result *now = planned->suites->pdata[0];
    unsigned dropped = 0;
    FOR_EACH_IN (const suite_result, suite, before->suites) {
        g_autoptr(GHashTable) wanted = wanted_of(suite, planned);
        if (suites_match_on(suite, now, (const char *[]){"tier", "selection", "shard", NULL}))
            continue;
        for (guint j = suite->results->len; j-- > 0;) {
            const char *id = ((test_result *)suite->results->pdata[j])->id;
            if (!g_hash_table_contains(wanted, id) && !g_str_has_prefix(id, MERGE_MISSING_PREFIX)) {
                g_ptr_array_remove_index_fast(suite->results, j);
                dropped++;
            }
        }
    }
    return dropped;
}

bool comparison_blames(const comparison *self, const change *test) {
    const test_result *now = test->after;
    if (self->before && change_is_red(test->kind))
        return true;
    return now && verdict_is_red(now->verdict) &&
           (!self->before || now->own_calls || result_fails_on_request(now, test->suite) ||
            suite_property(test->suite, PROPERTY_HARMFUL_TUNING));
}

char *comparison_library(const report *side) {
    tested_library tested = suite_library(side->suites->pdata[0]);
    return g_strdup_printf("%s %s, %s", tested.kind->title,
                           text_or(tested.version, "of unknown version"),
                           text_or(tested.file, "?"));
}
