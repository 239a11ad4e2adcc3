#include "console_parts.h"

#include "binding_results.h"

#include <string.h>

enum { MOST_ROWS = 20, CELL_WIDTH = 14 };

/* A bit for each binding that ran; 0 unless there are several to set side by side. */
static unsigned compared_bindings(const suite_result *suite) {
    unsigned ran = 0;
    FOR_EACH_BINDING (id)
        ran |= (unsigned)suite_binding_ran(suite, id) << id;
    return ran & (ran - 1) ? ran : 0;
}

static void say_counts(GString *out, const char *name, report_counts counts) {
    g_string_append_printf(out, "  %-6s %u passed, %u failed", name, counts.of[VERDICT_PASSED],
                           counts.of[VERDICT_FAILED]);
    if (counts.of[VERDICT_ERROR])
        g_string_append_printf(out, ", %u crashed or timed out", counts.of[VERDICT_ERROR]);
    g_string_append_printf(out, ", %u with known defects, %u skipped",
                           counts.of[VERDICT_KNOWN_DEFECT], counts.of[VERDICT_SKIPPED]);
    if (counts.of[VERDICT_NOT_RUN])
        g_string_append_printf(out, ", %u not run", counts.of[VERDICT_NOT_RUN]);
    g_string_append_c(out, '\n');
}

void console_binding_counts(GString *out, const suite_result *suite) {
    unsigned compared = compared_bindings(suite);
    FOR_EACH_BINDING (id)
        if (compared & 1U << id)
            say_counts(out, binding_words[id], suite_binding_tally(suite, id));
}

typedef struct {
    const char *subject; /* interned */
    report_counts through[BINDING_COUNT];
} grid_row;

static unsigned failures(report_counts counts) {
    return counts.of[VERDICT_FAILED] + counts.of[VERDICT_ERROR];
}

static bool has_failure(const grid_row *row) {
    FOR_EACH_BINDING (id)
        if (failures(row->through[id]))
            return true;
    return false;
}

static int by_subject(const void *a, const void *b) {
    return strcmp((*(grid_row *const *)a)->subject, (*(grid_row *const *)b)->subject);
}

static GPtrArray *rows_with_failures(const suite_result *suite) {
    GPtrArray *rows = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) row_of = g_hash_table_new(NULL, NULL);
    FOR_EACH_IN (const test_result, result, suite->results) {
        binding_id id = result_binding(result);
        const char *subject = result_subject(result);
        if (id == BINDING_COUNT || !subject)
            continue;
        grid_row *row = g_hash_table_lookup(row_of, subject);
        if (!row) {
            row = NEW(grid_row, .subject = subject);
            g_hash_table_insert(row_of, (char *)subject, row);
            g_ptr_array_add(rows, row);
        }
        report_count(&row->through[id], result);
    }
    for (guint i = rows->len; i-- > 0;)
        if (!has_failure(rows->pdata[i]))
            g_ptr_array_remove_index_fast(rows, i);
    g_ptr_array_sort(rows, by_subject);
    return rows;
}

static const char *cell_text(report_counts counts) {
    return failures(counts)             ? phrase("%u/%u FAILED", failures(counts), counts.tests)
           : counts.of[VERDICT_NOT_RUN] ? "not run"
           : counts.of[VERDICT_KNOWN_DEFECT] ? "known defect"
           : counts.of[VERDICT_PASSED]       ? "passed"
           : counts.tests                    ? "skipped"
                                             : "no test";
}

/* Without a row, the line that names the columns. */
static void say_row(GString *out, const grid_row *row, int width, unsigned compared) {
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "%-*s ", width, row ? row->subject : "");
    FOR_EACH_BINDING (id)
        if (compared & 1U << id)
            g_string_append_printf(line, " %-*s", CELL_WIDTH,
                                   row ? cell_text(row->through[id]) : binding_words[id]);
    text_indented(out, 2, line->str);
}

void console_binding_grid(GString *out, const suite_result *suite) {
    unsigned compared = compared_bindings(suite);
    g_autoptr(GPtrArray) rows = rows_with_failures(suite);
    if (!compared || !rows->len)
        return;
    guint shown = MIN(rows->len, MOST_ROWS);
    int width = 0;
    for (guint i = 0; i < shown; i++)
        width = MAX(width, (int)strlen(((const grid_row *)rows->pdata[i])->subject));
    g_string_append(out, "\nWhat failed, against the bindings:\n");
    say_row(out, NULL, width, compared);
    for (guint i = 0; i < shown; i++)
        say_row(out, rows->pdata[i], width, compared);
    if (rows->len > shown)
        g_string_append_printf(out, "  and %u more; --html shows every routine\n",
                               rows->len - shown);
}
