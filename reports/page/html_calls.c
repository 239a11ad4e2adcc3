/* The section of `watch`: the program's distinct calls. */
#include "html_page.h"
#include "overview.h"

void html_put_calls(const html_page *self) {
    const suite_result *suite = self->shown->after->suites->pdata[0];
    g_autoptr(GPtrArray) tests = watch_tests_by_time(suite);
    call_record total = watch_totals(suite);
    html_put(
        self,
        "<section id=\"calls\">\n<h2>Calls</h2>\n<p class=\"hint\">A shape's time is that of its "
        "fastest checked call, times its calls.</p>\n<div class=\"scrolls\" "
        "tabindex=\"0\"><table><thead><tr>");
    html_put(self,
             "<th scope=\"col\">calls</th><th scope=\"col\">checked</th><th scope=\"col\">time</th>"
             "<th scope=\"col\">result</th><th scope=\"col\" class=\"text\">the first of "
             "them</th></tr></thead>\n<tbody>\n");
    FOR_EACH_IN (const test_result, each, tests) {
        const call_record *record = each->watched;
        html_put(self, "<tr class=\"%s\"><td>%.0f</td><td>%.0f</td><td>%s</td><td>%s</td>",
                 verdict_is_red(each->verdict) ? "bad" : "", record->calls, record->checked,
                 watch_share(record, &total), watch_state(each));
        html_text(self, "<td class=\"text\"><code>", record->call, "</code>");
        html_text(self, "<br>Some went unchecked, since ", record->why_unchecked, ".");
        html_put(self, "</td></tr>\n");
    }
    html_put(self, "</tbody></table></div>\n");
    html_text(self, "<p class=\"hint\">", watch_compiling(&total), "</p>\n");
    html_put(self, "</section>\n");
}
