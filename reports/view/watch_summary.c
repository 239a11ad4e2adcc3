#include "overview.h"

#include "wording.h"

call_record watch_totals(const suite_result *suite) {
    call_record total = {0};
    FOR_EACH_IN (const test_result, test, suite->results) {
        const call_record *each = test->watched;
        if (!each)
            continue;
        total.calls += each->calls;
        total.checked += each->checked;
        total.wrong += each->wrong;
        total.refused += each->refused;
        total.sampled += each->sampled;
        total.unchecked += each->unchecked;
        total.seconds += each->seconds;
    }
    return total;
}

static int by_time(const void *a, const void *b) {
    double left = (*(test_result *const *)a)->watched->seconds,
           right = (*(test_result *const *)b)->watched->seconds;
    return (left < right) - (left > right);
}

GPtrArray *watch_tests_by_time(const suite_result *suite) {
    GPtrArray *tests = g_ptr_array_new();
    FOR_EACH_IN (test_result, each, suite->results)
        if (each->watched)
            g_ptr_array_add(tests, each);
    g_ptr_array_sort(tests, by_time);
    return tests;
}

const char *watch_state(const test_result *test) {
    return test->verdict == VERDICT_PASSED              ? "right"
           : test->verdict == VERDICT_SKIPPED           ? "unchecked"
           : g_strcmp0(test->layer, LAYER_PROGRAM) == 0 ? "MISUSED"
                                                        : "WRONG";
}

bool watch_append_faults(GString *text, const suite_result *suite) {
    unsigned of_library = 0, of_program = 0;
    FOR_EACH_IN (const test_result, each, suite->results) {
        bool misused = false, wrong = false;
        FOR_EACH_IN (const test_failure, failure, each->failures)
            *(g_str_equal(failure->kind, FAILURE_MISUSE) ? &misused : &wrong) = true;
        of_program += each->watched && misused;
        of_library += each->watched && wrong;
    }
    if (of_library)
        text_join(text, "; ", "CLBlast or the driver went wrong in calls of %u shape%s", of_library,
                  plural(of_library));
    if (of_program)
        text_join(text, "; ", "the program called CLBlast wrongly in calls of %u shape%s",
                  of_program, plural(of_program));
    FOR_EACH_IN (const test_result, each, suite->results)
        if (!each->watched && result_is_wrong(each))
            text_join(text, "; ", "%s", text_or(each->cause, each->id));
    return true;
}

void watch_append_extent(GString *text, const suite_result *suite) {
    call_record total = watch_totals(suite);
    if (total.calls > 0)
        g_string_append_printf(text, " %.0f of %.0f calls were checked", total.checked,
                               total.calls);
    if (total.sampled > 0)
        g_string_append_printf(text, ", %.0f of them on a sample of their results", total.sampled);
    if (total.unchecked > 0)
        g_string_append_printf(text, "; %.0f more were due, and went unchecked", total.unchecked);
    g_string_append(text, total.calls > 0 ? "." : "");
    FOR_EACH_IN (const property, each, suite->properties)
        if (g_str_equal(each->name, PROPERTY_UNSEEN))
            g_string_append_printf(text, " Not seen: %s.", each->value);
}
