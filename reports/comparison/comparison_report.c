/* A comparison as a report, for a CI system. */
#include "change_groups.h"

static verdict verdict_of(const comparison *whole, const change *self) {
    if (comparison_blames(whole, self))
        return VERDICT_FAILED;
    return self->after && self->after->verdict == VERDICT_PASSED ? VERDICT_PASSED : VERDICT_SKIPPED;
}

static void add_result(suite_result *suite, const comparison *whole, const change *from) {
    const test_result *after = from->after;
    test_result *result = suite_add_result(suite, change_test(from)->id);
    result->verdict = verdict_of(whole, from);
    result->cause = g_strdup(from->cause);
    const test_result *speaker = from->kind == CHANGE_REGRESSION
                                     ? &g_array_index(from->causes, change_cause, 0).evidence
                                     : after;
    if (after) {
        result->seconds = after->seconds;
        result->replay = result_smallest_replay(speaker);
    }
    const char *detail = after ? speaker->text : NULL;
    if (from->kind == CHANGE_NONE && result->verdict == VERDICT_PASSED)
        return;
    g_autofree char *how = change_describe(from);
    result->text = g_strdup_printf("%s (%s)%s%s", change_words[from->kind], how, detail ? "\n" : "",
                                   detail ? detail : "");
}

static suite_result *add_suite(report *made, const comparison *self, const suite_result *from) {
    suite_result *suite = report_add_suite(made, from->name);
    g_autofree char *baseline = comparison_library(self->before);
    suite_add_property(suite, PROPERTY_COMPARED_WITH, baseline);
    for (guint i = 0; i < self->differences->len; i++)
        suite_add_property(suite, "difference", self->differences->pdata[i]);
    for (guint i = 0; i < from->properties->len; i++) {
        const property *each = from->properties->pdata[i];
        suite_add_property(suite, each->name, each->value);
    }
    return suite;
}

report *comparison_as_report(const comparison *self) {
    report *made = report_new();
    const suite_result *from = NULL;
    suite_result *suite = NULL;
    for (guint i = 0; i < self->changes->len; i++) {
        const change *each = self->changes->pdata[i];
        if (!suite || each->suite != from)
            suite = add_suite(made, self, each->suite);
        from = each->suite;
        add_result(suite, self, each);
    }
    return made;
}
