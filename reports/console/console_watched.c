#include "console_parts.h"

#include "overview.h"

enum { MOST_ROWS = 25 };

void console_watched_calls(GString *out, const suite_result *suite) {
    g_autoptr(GPtrArray) tests = watch_tests_by_time(suite);
    call_record total = watch_totals(suite);
    if (tests->len)
        g_string_append_printf(out, "\n%9s %8s %6s  %-9s  %s\n", "calls", "checked", "time",
                               "result", "the first of them");
    for (guint i = 0; i < MIN(tests->len, MOST_ROWS); i++) {
        const test_result *each = tests->pdata[i];
        const call_record *record = each->watched;
        text_say(out, 0, "%9.0f %8.0f %6s  %-9s  %s", record->calls, record->checked,
                 watch_share(record, &total), watch_state(each), record->call);
        if (record->why_unchecked)
            text_say(out, 38, "%.0f unchecked, since %s", record->unchecked, record->why_unchecked);
    }
    if (tests->len > MOST_ROWS)
        g_string_append_printf(out, "and %u more shapes, which --junit and --html list\n",
                               tests->len - MOST_ROWS);
    if (watch_compiling(&total))
        text_say(out, 0, "%s", watch_compiling(&total));
}
