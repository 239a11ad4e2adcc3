/* A comparison as a report, for a CI system. */
#include "comparison.h"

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
                                   text_or(detail, ""));
}

static suite_result *add_suite(report *made, const comparison *self, const suite_result *from) {
    suite_result *suite = report_add_suite(made, from->name);
    g_autofree char *baseline = comparison_library(self->before);
    suite_add_property(suite, PROPERTY_COMPARED_WITH, baseline);
    FOR_EACH_IN (const char, each, self->differences)
        suite_add_property(suite, "difference", each);
    FOR_EACH_IN (const property, each, from->properties)
        suite_add_property(suite, each->name, each->value);
    return suite;
}

report *comparison_as_report(const comparison *self) {
    report *made = report_new();
    const suite_result *from = NULL;
    suite_result *suite = NULL;
    FOR_EACH_IN (const change, each, self->changes) {
        if (!suite || each->suite != from)
            suite = add_suite(made, self, each->suite);
        from = each->suite;
        add_result(suite, self, each);
    }
    return made;
}
