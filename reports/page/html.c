/* The header, the findings and the environment are plain HTML, so that they show where a CI server
   forbids scripts. The scripts in assets/ draw the rest from the JSON at the end. */
#include "html.h"

#include "device_table.h"
#include "html_page.h"
#include "page_assets.h"

/* One script, so that the page's policy can allow it and nothing else. */
static char *script(bool all_devices) {
    if (all_devices)
        return g_strconcat("\"use strict\";\n", dom_js, commands_js, devices_js, NULL);
    return g_strconcat("\"use strict\";\n", dom_js, data_js, address_js, commands_js, grid_js,
                       plot_js, list_js, page_js, NULL);
}

static char *policy_hash(const char *code) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    guint8 digest[32];
    gsize length = sizeof digest;
    g_checksum_update(checksum, (const guchar *)code, -1);
    g_checksum_get_digest(checksum, digest, &length);
    return g_base64_encode(digest, length);
}

static void put_head(const html_page *self, const char *code) {
    g_autofree char *hash = policy_hash(code);
    report_counts total = report_tally(self->shown->after);
    html_put(self,
             "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
             "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
             "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
             "style-src 'unsafe-inline'; script-src 'sha256-%s'\">\n",
             hash);
    if (total.of[VERDICT_NOT_RUN] == total.tests)
        html_put(self, HTML_PENDING_MARK "\n");
    html_text(self, "<title>", self->whole->verdict, HTML_OWN_MARK);
    g_string_append_printf(self->html, "<style>\n%s</style>\n</head>\n<body>\n", page_css);
}

static void put_environment(const html_page *self, const report *side, const char *label) {
    FOR_EACH_IN (const suite_result, suite, side->suites) {
        html_put(self, "<table class=\"properties\"><caption>%s", label);
        html_text(self, "", suite->name, "</caption>\n");
        FOR_EACH_IN (const property, each, suite->properties) {
            html_text(self, "<tr><th scope=\"row\">", each->name, "</th>");
            html_text(self, "<td>", each->value, "</td></tr>\n");
        }
        html_put(self, "</table>\n");
    }
}

static void put_sections(const html_page *self) {
    const comparison *shown = self->shown;
    bool timed = report_is_of(shown->after, COMMAND_BENCH),
         watched = report_is_of(shown->after, COMMAND_WATCH);
    html_put(self, "<nav aria-label=\"Sections\"><a href=\"#findings\">Findings</a> ");
    if (timed)
        html_put(self, "<a href=\"#speed\">Speed</a> ");
    if (watched)
        html_put(self, "<a href=\"#calls\">Calls</a> ");
    html_put(self, "<a href=\"#routines\">Routines</a> <a href=\"#tests\">Tests</a> "
                   "<a href=\"#accuracy\">Accuracy</a> <a href=\"#environment\">Environment</a>"
                   "</nav>\n<main>\n<section id=\"findings\">\n<h2>Findings</h2>\n");
    html_put_findings(self);
    html_put_defects(self);
    html_put(self, "</section>\n");
    if (timed)
        html_put_speed(self);
    if (watched)
        html_put_calls(self);
    g_string_append(self->html, (const char *)explorer_html);
    html_put(self, "<section id=\"environment\">\n<h2>Environment</h2>\n");
    put_environment(self, shown->after, shown->before ? "Now: " : "");
    if (shown->before)
        put_environment(self, shown->before, "Baseline: ");
    html_put(self, "</section>\n</main>\n");
    html_put_data(self);
}

char *html_of(const overview *whole) {
    g_auto(html_page) self = html_page_start(whole);
    bool all_devices = report_is_of_all_devices(whole->shown->after);
    g_autofree char *code = script(all_devices);
    put_head(&self, code);
    html_put_header(&self);
    (all_devices ? html_put_all_devices : put_sections)(&self);
    return g_strdup_printf("%s<script>%s</script>\n</body>\n</html>\n", self.html->str, code);
}
