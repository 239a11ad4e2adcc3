#include "watch_summary.h"

#include "console.h"
#include "wording.h"

enum { MOST_ROWS = 25 };

call_record watch_totals(const suite_result *suite) {
    call_record total = {0};
    for (guint i = 0; i < suite->results->len; i++) {
        const call_record *each = ((const test_result *)suite->results->pdata[i])->watched;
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
    for (guint i = 0; i < suite->results->len; i++)
        if (((const test_result *)suite->results->pdata[i])->watched)
            g_ptr_array_add(tests, suite->results->pdata[i]);
    g_ptr_array_sort(tests, by_time);
    return tests;
}

const char *watch_state(const test_result *test) {
    return test->verdict == VERDICT_PASSED              ? "right"
           : test->verdict == VERDICT_SKIPPED           ? "unchecked"
           : g_strcmp0(test->layer, LAYER_PROGRAM) == 0 ? "MISUSED"
                                                        : "WRONG";
}

static void append_faults(GString *text, const suite_result *suite) {
    unsigned of_library = 0, of_program = 0;
    const char *end = NULL;
    for (guint i = 0; i < suite->results->len; i++) {
        const test_result *each = suite->results->pdata[i];
        for (guint j = 0; j < each->failures->len; j++) {
            bool misuse =
                g_str_equal(((const test_failure *)each->failures->pdata[j])->kind, FAILURE_MISUSE);
            of_program += misuse;
            of_library += !misuse;
        }
        end = !each->watched && each->verdict == VERDICT_ERROR ? each->cause : end;
    }
    const char *before = "FAILED: ";
    if (of_library)
        g_string_append_printf(text, "%sCLBlast or the driver went wrong in calls of %u shape%s",
                               before, of_library, plural(of_library));
    before = text->len ? "; " : before;
    if (of_program)
        g_string_append_printf(text, "%sthe program called CLBlast wrongly in calls of %u shape%s",
                               before, of_program, plural(of_program));
    if (end)
        g_string_append_printf(text, "%s%s", text->len ? "; " : before, end);
    if (!text->len)
        g_string_append(text, "FAILED: a call was refused");
}

char *watch_verdict(const report *self) {
    const suite_result *suite = self->suites->pdata[0];
    call_record total = watch_totals(suite);
    const test_result *only = suite->results->len ? suite->results->pdata[0] : NULL;
    if (total.calls == 0)
        return g_strdup_printf("NO CALL WAS SEEN: %s.",
                               only && only->text ? only->text : "the report has none");
    GString *text = g_string_new(NULL);
    if (report_exit_status(self) == 1)
        append_faults(text, suite);
    else if (total.checked > 0)
        g_string_append(text, "PASSED: all checked calls were right");
    else
        g_string_append(text, "NOTHING COULD BE CHECKED");
    g_string_append_printf(text, ". %.0f of %.0f calls were checked", total.checked, total.calls);
    if (total.sampled > 0)
        g_string_append_printf(text, ", %.0f of them on a sample of their results", total.sampled);
    if (total.unchecked > 0)
        g_string_append_printf(text, "; %.0f more were due, and went unchecked", total.unchecked);
    return g_string_free(g_string_append_c(text, '.'), false);
}

void console_watched_calls(FILE *out, const suite_result *suite) {
    g_autoptr(GPtrArray) tests = watch_tests_by_time(suite);
    double seconds = watch_totals(suite).seconds;
    if (tests->len)
        fprintf(out, "\n%9s %8s %6s  %-9s  %s\n", "calls", "checked", "time", "result",
                "the first of them");
    for (guint i = 0; i < MIN(tests->len, MOST_ROWS); i++) {
        const test_result *each = tests->pdata[i];
        const call_record *record = each->watched;
        console_say(out, 0, "%9.0f %8.0f %5.1f%%  %-9s  %s", record->calls, record->checked,
                    seconds > 0 ? 100 * record->seconds / seconds : 0, watch_state(each),
                    record->call);
        if (record->why_unchecked)
            console_say(out, 38, "%.0f unchecked, since %s", record->unchecked,
                        record->why_unchecked);
    }
    if (tests->len > MOST_ROWS)
        fprintf(out, "and %u more shapes, which --junit and --html list\n", tests->len - MOST_ROWS);
}

void console_watched_heading(FILE *out, const suite_result *suite) {
    console_say(out, 0, "Program: %s", suite_property_or(suite, PROPERTY_PROGRAM, "?"));
    if (suite_property(suite, "device"))
        console_say(out, 0, "Device:  %s (%s)", suite_property(suite, "device"),
                    suite_property_or(suite, "platform", "?"));
    if (suite_property(suite, "clblast"))
        console_say(out, 0, "CLBlast: %s, %s",
                    suite_property_or(suite, "clblast_version", "unknown version"),
                    suite_property(suite, "clblast"));
}
