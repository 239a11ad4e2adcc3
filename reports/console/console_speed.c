#include "console_parts.h"

#include "overview.h"

#include <string.h>

enum { NAME_WIDTH = 30 };
static const int widths[SPEED_COLUMNS] = {8, 8, 12, 10, 8, 8, 10, 8, 20};
static const char *const remarks[SPEED_CHANGE_COUNT] = {
    [SPEED_FASTER] = "  faster", [SPEED_SLOWER] = "  SLOWER", [SPEED_UNDECIDED] = "  too noisy"};

/* `record` is NULL for the titles. */
static void say_row(GString *out, const char *name, const speed_record *record, int columns) {
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "%-*s", NAME_WIDTH, name);
    for (int i = 0; i < columns; i++) {
        g_autofree char *cell =
            record ? speed_record_cell(record, i) : g_strdup(speed_column_titles[i]);
        g_string_append_printf(line, " %*s", widths[i], cell);
    }
    if (record && remarks[record->change])
        g_string_append(line,
                        record->at_threshold ? "  at the threshold" : remarks[record->change]);
    text_indented(out, 0, line->str);
}

/* The id without its group and its binding. */
static const char *short_name(const test_result *result) {
    const char *first = strchr(result->id, '.'), *second = first ? strchr(first + 1, '.') : NULL;
    return second ? second + 1 : result->id;
}

static void say_changes(GString *out, const suite_result *suite, speed_change which,
                        const char *title) {
    FOR_EACH_IN (const test_result, result, suite->results) {
        if (!result->speed || result->speed->change != which)
            continue;
        if (title)
            g_string_append_printf(out, "\n%s\n", title);
        title = NULL;
        g_autofree char *ratio = speed_record_ratio_text(result->speed);
        text_paragraph(out, "  - ",
                       phrase("%s takes %s times as long. The likely cause is %s.",
                              short_name(result), ratio, text_or(result->speed->cause, "unknown")));
    }
}

void console_speed(GString *out, const suite_result *suite) {
    int columns = suite_property(suite, PROPERTY_BASELINE) ? SPEED_COLUMNS : SPEED_COLUMNS_ALONE;
    bool any = false;
    FOR_EACH_IN (const test_result, result, suite->results) {
        if (result->speed && !any) {
            g_string_append_c(out, '\n');
            say_row(out, "", NULL, columns);
        }
        if (result->speed)
            say_row(out, short_name(result), result->speed, columns);
        any |= result->speed != NULL;
    }
    g_autoptr(GPtrArray) sentences = speed_remarks(suite);
    g_string_append(out, sentences->len ? "\n" : "");
    FOR_EACH_IN (const char, each, sentences)
        text_paragraph(out, "", each);
    say_changes(out, suite, SPEED_FASTER, "Faster than the baseline:");
    say_changes(out, suite, SPEED_SLOWER, "Slower than the baseline:");
}
