#include "console_parts.h"

#include "device_table.h"
#include "tested_library.h"
#include "wording.h"

#include <string.h>

enum { TABLE_WIDTH = 150 };

typedef struct {
    guint position;
    int width;
} column;

static column column_of(const device_table *table, guint position) {
    size_t width = strlen(table->routines->pdata[position]);
    FOR_EACH (const table_row, row, table->rows)
        width = MAX(width, strlen(table_row_marks(row, position)));
    return (column){.position = position, .width = (int)width};
}

static int title_width(const device_table *table) {
    size_t width = 0;
    FOR_EACH (const table_row, row, table->rows)
        width = MAX(width, strlen(row->title));
    return (int)width;
}

/* Without a row, the line that names the columns. */
static void say_row(GString *out, const device_table *table, const table_row *row, int titles,
                    const column *first, const column *end) {
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "%-*s", titles, row ? row->title : "");
    for (const column *each = first; each < end; each++) {
        const char *marks =
            row ? table_row_marks(row, each->position) : table->routines->pdata[each->position];
        g_string_append_printf(line, " %-*s", each->width, *marks ? marks : ".");
    }
    text_indented(out, 0, line->str);
}

void console_device_table(GString *out, const report *whole) {
    g_auto(device_table) made = device_table_of(whole);
    const device_table *table = &made;
    const GArray *columns = table->columns;
    g_autofree column *all = g_new0(column, columns->len);
    for (guint i = 0; i < columns->len; i++)
        all[i] = column_of(table, g_array_index(columns, guint, i));
    int titles = title_width(table);
    for (guint first = 0, end = 0; first < columns->len; first = end) {
        for (int used = titles;
             end < columns->len && (end == first || used + all[end].width < TABLE_WIDTH);)
            used += 1 + all[end++].width;
        g_string_append_c(out, '\n');
        say_row(out, table, NULL, titles, all + first, all + end);
        FOR_EACH (const table_row, row, table->rows)
            say_row(out, table, row, titles, all + first, all + end);
    }
    g_string_append_c(out, '\n');
    if (columns->len)
        text_paragraph(out, "", "A dot is right. " TABLE_MARKS_LEGEND);
}

static const char *heading_of(const report *whole) {
    const char *word = report_device_word(whole);
    return phrase("%c%ss", g_ascii_toupper(*word), word + 1);
}

static void say_group(GString *out, const overview *self, const shown_defect *defect,
                      bool verbose) {
    g_autofree char *functions = NULL, *headline = defect_headline(defect->record);
    g_autoptr(GString) titles = g_string_new(NULL);
    guint named = 0;
    FOR_EACH_IN (const suite_result, suite, defect->seen_on) {
        const char *title = suite_property_or(suite, PROPERTY_AS_DEVICE, suite->name);
        comma_list_add(&functions, suite_defect(suite, defect->record->id)->routines);
        if (verbose || !named || titles->len + strlen(title) < LINE_WIDTH * 2 / 3)
            g_string_append_printf(titles, "%s%s", named++ ? "; " : "", title);
    }
    if (named < defect->seen_on->len)
        g_string_append_printf(titles, "; and %u more", defect->seen_on->len - named);
    g_autofree char *in = functions_text(functions);
    text_say(out, 2, "- %u of %u %ss%s%s [%s]", defect->seen_on->len,
             self->shown->after->suites->len, report_device_word(self->shown->after),
             *in ? ", in " : "", in, defect->record->id);
    text_paragraph(out, "    ", headline);
    text_paragraph(out, "    ", titles->str);
    if (verbose && defect->record->replay)
        text_indented(out, 4, defect->record->replay);
}

void console_device_groups(GString *out, const overview *self, bool verbose) {
    g_auto(device_table) table = device_table_of(self->shown->after);
    text_say(out, 0,
             "\n%s: %u right, %u wrong by known defects, %u wrong otherwise, %u not fully "
             "tried (precisions %s)",
             heading_of(self->shown->after), device_table_count(&table, CELL_RIGHT),
             device_table_count(&table, CELL_KNOWN_DEFECT), device_table_count(&table, CELL_FAILED),
             device_table_count(&table, CELL_NOT_TRIED), table.letters);
    FOR_EACH_IN (const shown_defect, each, self->defects)
        if (standing_is_seen(each->standing))
            say_group(out, self, each, verbose);
    if (table.right)
        text_paragraph(
            out, phrase("Right on every %s that ran: ", report_device_word(self->shown->after)),
            table.right);
}

static void say_changes(GString *out, const comparison *changes, change_kind kind,
                        const char *title) {
    g_autoptr(GArray) devices = device_table_changes(changes, kind);
    g_string_append_printf(out, "\n%s %s: %u\n", heading_of(changes->after), title, devices->len);
    FOR_EACH (const changed_device, each, devices) {
        g_autoptr(GString) line = g_string_new(NULL);
        g_string_printf(line, "%s (%s)", each->functions, text_or(each->causes, ""));
        g_string_replace(line, ",", ", ", 0);
        text_say(out, 2, "- %s", each->title);
        text_paragraph(out, "    ", line->str);
    }
}

void console_changed_devices(GString *out, const comparison *changes) {
    say_changes(out, changes, CHANGE_FIXED, "on which a routine is repaired");
    say_changes(out, changes, CHANGE_REGRESSION, "on which a routine is newly broken");
}
