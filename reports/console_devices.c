#include "console_devices.h"

#include "console.h"
#include "device_table.h"
#include "wording.h"

#include <string.h>

enum { MOST_FINDINGS = 20, TABLE_WIDTH = 150 };

static void say_heading(FILE *out, const report *self) {
    console_heading(out, self->suites->pdata[0]);
    console_say(out, 0, "As:      each of %u device%s and defaults in CLBlast's database",
                self->suites->len, plural(self->suites->len));
}

console_estimate console_estimate_start(FILE *out, const report *planned) {
    if (out)
        say_heading(out, planned);
    gint64 now = g_get_monotonic_time();
    return (console_estimate){.out = out, .total = planned->suites->len, .start = now};
}

void console_estimate_step(console_estimate *self, const suite_result *finished) {
    report_counts counts = suite_tally(finished);
    self->done++;
    double seconds = (double)(g_get_monotonic_time() - self->start) / G_USEC_PER_SEC,
           minutes_left = seconds / self->done * (self->total - self->done) / 60;
    unsigned red = counts.of[VERDICT_FAILED] + counts.of[VERDICT_ERROR];
    console_say(self->out, 0, "[%u/%u, about %.0f min left] %s%s", self->done, self->total,
                minutes_left, suite_property_or(finished, PROPERTY_AS_DEVICE, finished->name),
                red ? ": FAILED" : "");
    fflush(self->out);
}

/* One test for each cause. */
static void say_findings(FILE *out, const device_table *table) {
    g_autoptr(GHashTable) causes = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < table->rows->len; i++) {
        const table_row *row = device_table_row(table, i);
        for (guint j = 0; j < row->suite->results->len; j++) {
            const test_result *test = row->suite->results->pdata[j];
            if (!verdict_is_red(test->verdict) || test->verdict == VERDICT_NOT_RUN ||
                !g_hash_table_add(causes, test->cause ? test->cause : test->id) ||
                g_hash_table_size(causes) > MOST_FINDINGS)
                continue;
            console_say(out, 0, "\n%u) As %s:", g_hash_table_size(causes), row->title);
            console_result(out, test);
        }
    }
    if (g_hash_table_size(causes) > MOST_FINDINGS)
        fprintf(out, "\nThe report holds %u more findings.\n",
                g_hash_table_size(causes) - MOST_FINDINGS);
}

typedef struct {
    guint position;
    int width;
} column;

static column column_of(const device_table *table, guint position) {
    size_t width = strlen(table->routines->pdata[position]);
    for (guint i = 0; i < table->rows->len; i++) {
        g_autofree char *marks = table_row_marks(device_table_row(table, i), position);
        width = MAX(width, strlen(marks));
    }
    return (column){.position = position, .width = (int)width};
}

static int title_width(const device_table *table) {
    size_t width = 0;
    for (guint i = 0; i < table->rows->len; i++)
        width = MAX(width, strlen(device_table_row(table, i)->title));
    return (int)width;
}

/* Without a row, the line that names the columns. */
static void say_row(FILE *out, const device_table *table, const table_row *row, int titles,
                    const column *first, const column *end) {
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "%-*s", titles, row ? row->title : "");
    for (const column *each = first; each < end; each++) {
        g_autofree char *marks = row ? table_row_marks(row, each->position)
                                     : g_strdup(table->routines->pdata[each->position]);
        g_string_append_printf(line, " %-*s", each->width, *marks ? marks : ".");
    }
    console_indented(out, 0, line->str);
}

static void say_table(FILE *out, const device_table *table) {
    const GArray *columns = table->columns;
    g_autofree column *all = g_new0(column, columns->len);
    for (guint i = 0; i < columns->len; i++)
        all[i] = column_of(table, g_array_index(columns, guint, i));
    int titles = title_width(table);
    for (guint first = 0, end = 0; first < columns->len; first = end) {
        for (int used = titles;
             end < columns->len && (end == first || used + all[end].width < TABLE_WIDTH);)
            used += 1 + all[end++].width;
        fputc('\n', out);
        say_row(out, table, NULL, titles, all + first, all + end);
        for (guint i = 0; i < table->rows->len; i++)
            say_row(out, table, device_table_row(table, i), titles, all + first, all + end);
    }
    fputc('\n', out);
    if (columns->len)
        console_paragraph(out, "", "A dot is right. " TABLE_MARKS_LEGEND);
    if (table->right)
        console_paragraph(out, "Right on every device that ran: ", table->right);
    console_say(
        out, 0,
        "The table has the selected routines, in those precisions that the real device has (%s).",
        table->letters);
}

static void say_defects(FILE *out, const device_table *table) {
    g_autoptr(GArray) defects = device_table_defects(table);
    if (defects->len)
        fputs("\nThe known defects that showed:\n", out);
    for (guint i = 0; i < defects->len; i++) {
        const table_defect *each = &g_array_index(defects, table_defect, i);
        const defect_record *record = each->record;
        g_autofree char *line = g_strdup_printf("%s [%s] On %u of %u devices. The shortest case:",
                                                record->summary ? record->summary : "", record->id,
                                                each->devices, table->rows->len);
        console_paragraph(out, "  - ", line);
        if (record->replay)
            console_indented(out, 4, record->replay);
    }
}

void console_devices(FILE *out, const report *self) {
    g_auto(device_table) table = device_table_of(self);
    say_findings(out, &table);
    say_table(out, &table);
    say_defects(out, &table);
    fputc('\n', out);
    say_heading(out, self);
    console_counts(out, report_tally(self));
}

static void say_changes(FILE *out, const comparison *changes, change_kind kind, const char *title) {
    g_autoptr(GArray) devices = device_table_changes(changes, kind);
    fprintf(out, "\n%s: %u\n", title, devices->len);
    for (guint i = 0; i < devices->len; i++) {
        const changed_device *each = &g_array_index(devices, changed_device, i);
        g_autoptr(GString) line = g_string_new(NULL);
        g_string_printf(line, "%s (%s)", each->functions, each->causes ? each->causes : "");
        g_string_replace(line, ",", ", ", 0);
        console_say(out, 2, "- %s", each->title);
        console_paragraph(out, "    ", line->str);
    }
}

void console_changed_devices(FILE *out, const comparison *changes) {
    say_changes(out, changes, CHANGE_FIXED, "Devices on which a routine is repaired");
    say_changes(out, changes, CHANGE_REGRESSION, "Devices on which a routine is newly broken");
}
