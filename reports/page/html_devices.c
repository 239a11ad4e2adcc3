/* The body of the page for `--as-device all`. It is plain HTML; assets/devices.js adds the search.
 */
#include "binding_results.h"
#include "device_table.h"
#include "html_page.h"

static const struct {
    const char *tone, *meaning;
} looks[] = {
    [CELL_ABSENT] = {"none", "not selected"},
    [CELL_RIGHT] = {"good", "right"},
    [CELL_NOT_TRIED] = {"none", "not tried"},
    [CELL_KNOWN_DEFECT] = {"warn", "wrong, by a known defect"},
    [CELL_FAILED] = {"bad", "wrong, and no known defect"},
};

static void put_changes(const html_page *self, change_kind kind, const char *title) {
    g_autoptr(GArray) devices = device_table_changes(self->shown, kind);
    html_put(self, "<h2>%s: %u</h2>\n<ul>\n", title, devices->len);
    FOR_EACH (const changed_device, each, devices) {
        g_autofree char *functions = functions_text(each->functions);
        html_put(self, "<li><a href=\"#%s\">", html_anchor("device", each->title));
        html_text(self, "", each->title, "</a>");
        html_text(self, ": ", functions, "");
        html_text(self, " <small>", each->causes, "</small>");
        html_put(self, "</li>\n");
    }
    html_put(self, "</ul>\n");
}

/* What the search looks through: the title, what is wrong, and why. */
static void put_search_words(const html_page *self, const table_row *row) {
    html_text(self, " data-words=\"", row->title, "");
    FOR_EACH_IN (const defect_record, record, row->suite->defects)
        html_text(self, " ", record->own.shown ? record->id : NULL, "");
    FOR_EACH_IN (const test_result, test, row->suite->results) {
        const function *called = result_is_spoilt(test) ? result_function(test) : NULL;
        html_text(self, " ", called ? called->name : NULL, "");
    }
    html_put(self, "\"");
}

static void put_row(const html_page *self, const table_row *row, const GArray *columns) {
    html_put(self, "<tr");
    put_search_words(self, row);
    html_put(self, "><th scope=\"row\"><a href=\"#%s\">", html_anchor("device", row->title));
    html_text(self, "", row->title, "</a></th>");
    FOR_EACH (const guint, position, columns)
        html_put(self, "<td class=\"%s\">%s</td>", looks[table_row_gravest(row, *position)].tone,
                 *table_row_marks(row, *position) ? table_row_marks(row, *position) : "✓");
    html_put(self, "</tr>\n");
}

static void put_matrix(const html_page *self, const device_table *table) {
    const GArray *columns = table->columns;
    html_put(self, "<h2>Devices against routines</h2>\n<p>✓ is right. " TABLE_MARKS_LEGEND
                   " A device's name leads to its cases.</p>\n");
    html_text(
        self,
        "<p>The table has the selected routines, in those precisions that the real device has (",
        table->letters, ").</p>\n");
    html_text(self, "<p>Right on every device that ran: ", table->right, ".</p>\n");
    html_put(self,
             "<p id=\"device-search\" hidden><label>Search for a device, a wrong function or a "
             "defect <input type=\"search\"></label> <output></output></p>\n"
             "<div id=\"matrix\" tabindex=\"0\" role=\"region\" aria-label=\"Devices against "
             "routines\"><table><thead><tr><th scope=\"col\">Device</th>");
    FOR_EACH (const guint, position, columns)
        html_put(self, "<th scope=\"col\">%s</th>", (char *)table->routines->pdata[*position]);
    html_put(self, "</tr></thead><tbody>\n");
    FOR_EACH (const table_row, row, table->rows)
        put_row(self, row, columns);
    html_put(self, "</tbody></table></div>\n");
}

static void put_cell(const html_page *self, const table_cell *cell) {
    const test_result *test = cell->gravest;
    html_put(self, "<li><b>%s</b>: %s", result_function(test)->name, looks[cell->state].meaning);
    html_text(self, " <code>", test->defects, "</code>");
    if (cell->state != CELL_KNOWN_DEFECT)
        html_text(self, "<pre>", test->text, "</pre>");
    g_autofree char *replay = result_smallest_replay(test);
    html_command(self, replay);
    html_put(self, "</li>\n");
}

static void put_device(const html_page *self, const device_table *table, const table_row *row) {
    cell_state gravest = table_row_state(table, row);
    html_finding_start(self, html_anchor("device", row->title), looks[gravest].tone,
                       gravest == CELL_RIGHT ? "✓" : "·", row->title, gravest == CELL_FAILED);
    html_put(self, "<span class=\"about\">%s</span></summary>\n<ul>\n", looks[gravest].meaning);
    for (guint position = 0; position < table->routines->len; position++)
        for (size_t type = 0; type < PRECISION_COUNT; type++)
            if (row->cells[position][type].state > CELL_RIGHT)
                put_cell(self, &row->cells[position][type]);
    html_put(self, "</ul></details>\n");
}

void html_put_all_devices(const html_page *self) {
    g_auto(device_table) table = device_table_of(self->shown->after);
    html_put(self, "<main>\n");
    if (self->shown->before) {
        put_changes(self, CHANGE_REGRESSION, "Devices on which a routine is newly broken");
        put_changes(self, CHANGE_FIXED, "Devices on which a routine is repaired");
    }
    html_put_defects(self);
    put_matrix(self, &table);
    html_put(self, "<section id=\"devices\">\n<h2>Each device</h2>\n");
    FOR_EACH (const table_row, row, table.rows)
        put_device(self, &table, row);
    html_put(self, "</section>\n</main>\n");
}
