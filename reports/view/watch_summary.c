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
        total.compiling += each->compiling;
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

const char *watch_share(const call_record *record, const call_record *total) {
    return record->seconds > 0 ? phrase("%.1f%%", 100 * record->seconds / total->seconds) : "-";
}

const char *watch_compiling(const call_record *total) {
    const char *rest =
        total->seconds > 0 ? phrase(" The shares are of the other %.3g s.", total->seconds) : "";
    return total->compiling > 0 ? phrase("Compiling, with each kernel's first call, took %.3g s.%s",
                                         total->compiling, rest)
                                : NULL;
}

const char *watch_state(const test_result *test) {
    return test->verdict == VERDICT_PASSED              ? "right"
           : test->verdict == VERDICT_SKIPPED           ? "unchecked"
           : g_strcmp0(test->layer, LAYER_PROGRAM) == 0 ? "MISUSED"
                                                        : "WRONG";
}

typedef enum { OF_DEFECT, OF_LIBRARY, OF_CALL, OF_ORDER, FAULT_COUNT } fault;

/* The defect of a driver has no product. */
static bool has_fault(const suite_result *suite, const test_result *test, fault wanted) {
    FOR_EACH_IN (const test_failure, each, test->failures) {
        const defect_record *known = each->defect ? suite_defect(suite, each->defect) : NULL;
        if (wanted == (known && known->product                        ? OF_DEFECT
                       : !g_str_equal(each->kind, FAILURE_MISUSE)     ? OF_LIBRARY
                       : g_strcmp0(each->subject, SUBJECT_ORDER) == 0 ? OF_ORDER
                                                                      : OF_CALL))
            return true;
    }
    return false;
}

bool watch_append_faults(GString *text, const suite_result *suite) {
    static const char *const phrases[FAULT_COUNT] = {
        [OF_DEFECT] = "CLBlast went wrong, by a known defect, in",
        [OF_LIBRARY] = "CLBlast or the driver went wrong in",
        [OF_CALL] = "the program called CLBlast wrongly in",
        [OF_ORDER] = "the program did not wait where it must, around"};
    for (fault kind = 0; kind < FAULT_COUNT; kind++) {
        unsigned count = 0;
        FOR_EACH_IN (const test_result, each, suite->results)
            count += each->watched && has_fault(suite, each, kind);
        if (count)
            text_join(text, "; ", "%s calls of %u shape%s", phrases[kind], count, plural(count));
    }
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
