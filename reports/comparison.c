#include "comparison.h"

#include "names.h"

#include <string.h>

/* Rounding noise between builds stays well within this factor, and an error below this fraction of
   its bound is of no interest however it grew. */
#define ACCURACY_FACTOR 4
#define ACCURACY_FLOOR 0.01

const char *const change_words[] = {"regression",  "vanished",      "now_skipped",
                                    "new_failure", "less_accurate", "still_failing",
                                    "fixed",       "appeared",      "unchanged"};
const char *const change_titles[] = {"Regressions",
                                     "Vanished",
                                     "Now skipped or not run",
                                     "Failing, with no earlier result",
                                     "Less accurate, within the bound",
                                     "Still failing",
                                     "Fixed",
                                     "Appeared",
                                     "Unchanged"};

static bool ran(const test_result *result) {
    return result && (result->verdict == VERDICT_PASSED || result_is_wrong(result));
}

/* The first defect that showed in `one` and not in `other`; interned, or NULL. */
static const char *defect_only_in(const test_result *one, const test_result *other) {
    g_auto(GStrv) ids = names_split(one->defects ? one->defects : "", ","),
                  others = names_split(other->defects ? other->defects : "", ",");
    for (char **id = ids; *id; id++)
        if (!g_strv_contains(NAMES(others), *id))
            return g_intern_string(*id);
    return NULL;
}

/* A defect that the later run does not excuse shows as a failure of the very same case. */
static bool lost_its_excuse(const change *self) {
    if (!self->before->failures->len || !self->after->failures->len)
        return false;
    const test_failure *earlier = self->before->failures->pdata[0],
                       *later = self->after->failures->pdata[0];
    return defect_only_in(self->before, self->after) && earlier->first_case &&
           g_strcmp0(earlier->first_case, later->first_case) == 0;
}

static bool got_worse(const change *self) {
    verdict before = self->before->verdict, after = self->after->verdict;
    if (before == VERDICT_KNOWN_DEFECT && after != VERDICT_KNOWN_DEFECT)
        return !lost_its_excuse(self);
    /* The failure has been given an entry in the list of defects. */
    if (before != VERDICT_KNOWN_DEFECT && after == VERDICT_KNOWN_DEFECT)
        return false;
    return (before == VERDICT_FAILED && after == VERDICT_ERROR) ||
           (self->before->defects && defect_only_in(self->after, self->before));
}

static change_kind classify(const change *self) {
    const test_result *before = self->before, *after = self->after;
    if (after && after->verdict == VERDICT_NOT_RUN)
        return CHANGE_NOW_SKIPPED;
    if (!ran(after))
        return !ran(before) ? CHANGE_NONE : after ? CHANGE_NOW_SKIPPED : CHANGE_VANISHED;
    if (!ran(before))
        return verdict_is_red(after->verdict) ? CHANGE_NEW_FAILURE : CHANGE_APPEARED;
    if (result_is_wrong(after))
        return !result_is_wrong(before) || got_worse(self) ? CHANGE_REGRESSION
                                                           : CHANGE_STILL_FAILING;
    if (result_is_wrong(before))
        return CHANGE_FIXED;
    return after->error_fraction >= MAX(ACCURACY_FLOOR, ACCURACY_FACTOR * before->error_fraction)
               ? CHANGE_LESS_ACCURATE
               : CHANGE_NONE;
}

static const char *cause_of(const change *self) {
    const test_result *after = self->after;
    if (self->kind == CHANGE_FIXED)
        return self->before->cause;
    if (self->kind == CHANGE_NOW_SKIPPED)
        return after->verdict == VERDICT_NOT_RUN ? "the run ended first" : after->text;
    bool adds_defect = self->kind == CHANGE_REGRESSION && self->before->verdict == after->verdict;
    const char *added = adds_defect ? defect_only_in(after, self->before) : NULL;
    return added ? added : after ? after->cause : NULL;
}

static void add_change(comparison *self, change made, GHashTable *shrunk) {
    made.kind = classify(&made);
    made.cause = g_intern_string(cause_of(&made));
    if (made.cause && made.after && result_is_wrong(made.after))
        made.shrunk = g_hash_table_lookup(shrunk, made.cause);
    self->counts[made.kind]++;
    g_ptr_array_add(self->changes, g_memdup2(&made, sizeof made));
}

static GHashTable *results_by_id(const suite_result *suite) {
    GHashTable *table = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; suite && i < suite->results->len; i++) {
        test_result *result = suite->results->pdata[i];
        g_hash_table_insert(table, result->id, result);
    }
    return table;
}

static void compare_suites(comparison *self, const suite_result *before,
                           const suite_result *after) {
    g_autoptr(GHashTable) unmatched = results_by_id(before),
                          shrunk = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = after ? after->results->len : 0; i-- > 0;) {
        test_result *result = after->results->pdata[i];
        if (result->smallest && result->cause)
            g_hash_table_insert(shrunk, result->cause, result);
    }
    for (guint i = 0; after && i < after->results->len; i++) {
        const test_result *result = after->results->pdata[i];
        const test_result *earlier = g_hash_table_lookup(unmatched, result->id);
        g_hash_table_remove(unmatched, result->id);
        add_change(self, (change){.suite = after, .before = earlier, .after = result}, shrunk);
    }
    for (guint i = 0; before && i < before->results->len; i++) {
        const test_result *result = before->results->pdata[i];
        if (g_hash_table_contains(unmatched, result->id))
            add_change(self, (change){.suite = after ? after : before, .before = result}, shrunk);
    }
}

static void add_difference(comparison *self, char *sentence) {
    if (g_ptr_array_find_with_equal_func(self->differences, sentence, g_str_equal, NULL))
        g_free(sentence);
    else
        g_ptr_array_add(self->differences, sentence);
}

static void note_differences(comparison *self, const suite_result *before,
                             const suite_result *after) {
    static const char *const names[] = {"device",
                                        "platform",
                                        "driver",
                                        "tier",
                                        "seed",
                                        "selection",
                                        "shard",
                                        "fast_compile",
                                        "known_defects",
                                        "build_options",
                                        "java_version",
                                        "joclblast_version",
                                        "clblast_conform_version"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const char *was = suite_property_or(before, names[i], "none"),
                   *is = suite_property_or(after, names[i], "none");
        if (!g_str_equal(was, is))
            add_difference(self, g_strdup_printf("%s differs: %s, now %s", names[i], was, is));
    }
    unsigned missed = suite_tally(before).of[VERDICT_NOT_RUN];
    if (missed)
        add_difference(self, g_strdup_printf("the earlier run ended with %u test%s not run", missed,
                                             missed == 1 ? "" : "s"));
}

/* What two suites must share to be paired: number and name, then the name, then nothing. */
enum { BY_SUITE_NAME, BY_DEVICE_NAME, BY_ORDER, PAIRING_COUNT };

static const char *pairing_key(const suite_result *suite, int pairing) {
    return pairing == BY_SUITE_NAME    ? suite->name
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
    comparison *self = g_new(comparison, 1);
    *self = (comparison){before, after, g_ptr_array_new_with_free_func(g_free),
                         g_ptr_array_new_with_free_func(g_free)};
    g_autoptr(GPtrArray) unpaired = g_ptr_array_new();
    if (before)
        g_ptr_array_extend(unpaired, before->suites, NULL, NULL);
    g_autofree const suite_result **partners = g_new0(const suite_result *, after->suites->len);
    pair_suites(after->suites, unpaired, partners);
    for (guint i = 0; i < after->suites->len; i++) {
        const suite_result *suite = after->suites->pdata[i];
        compare_suites(self, partners[i], suite);
        if (partners[i])
            note_differences(self, partners[i], suite);
        else if (before)
            add_difference(self, g_strdup_printf("only the later run has device %s", suite->name));
    }
    for (guint i = 0; i < unpaired->len; i++) {
        const suite_result *suite = unpaired->pdata[i];
        compare_suites(self, suite, NULL);
        add_difference(self, g_strdup_printf("only the earlier run has device %s", suite->name));
    }
    return self;
}

void comparison_free(comparison *self) {
    g_ptr_array_unref(self->changes);
    g_ptr_array_unref(self->differences);
    g_free(self);
}

bool comparison_check_baseline(const report *before, const char *name, GError **error) {
    report_counts total = report_tally(before);
    return total.of[VERDICT_SKIPPED] + total.of[VERDICT_NOT_RUN] < total.tests ||
           fail(error, "%s cannot be a baseline: none of its tests ran%s", name,
                total.of[VERDICT_NOT_RUN] ? ", since that run was interrupted" : "");
}

static bool asked_for_the_same(const suite_result *one, const suite_result *other) {
    for (const char *const *name = (const char *const[]){"tier", "selection", "shard", NULL}; *name;
         name++)
        if (g_strcmp0(suite_property(one, *name), suite_property(other, *name)) != 0)
            return false;
    return true;
}

unsigned comparison_narrow_baseline(report *before, const report *planned) {
    g_autoptr(GHashTable) wanted = results_by_id(planned->suites->pdata[0]);
    unsigned dropped = 0;
    for (guint i = 0; i < before->suites->len; i++) {
        const suite_result *suite = before->suites->pdata[i];
        if (asked_for_the_same(suite, planned->suites->pdata[0]))
            continue;
        for (guint j = suite->results->len; j-- > 0;) {
            if (!g_hash_table_contains(wanted, ((test_result *)suite->results->pdata[j])->id)) {
                g_ptr_array_remove_index_fast(suite->results, j);
                dropped++;
            }
        }
    }
    return dropped;
}

int comparison_exit_status(const comparison *self) {
    for (change_kind kind = 0; change_is_red(kind); kind++)
        if (self->counts[kind])
            return 1;
    return 0;
}
