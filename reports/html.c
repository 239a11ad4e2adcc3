/* The header, the findings and the environment are plain HTML, so that they show where a CI server
   forbids scripts. The scripts in page/ draw the rest from the JSON at the end. */
#include "html.h"

#include "comparison_text.h"
#include "device_table.h"
#include "html_page.h"
#include "page_assets.h"
#include "text_file.h"

#include <string.h>

#define PENDING_MARK "<meta name=\"results\" content=\"pending\">"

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

static void put_head(const html_page *self, const char *sentence, const char *code) {
    g_autofree char *hash = policy_hash(code);
    report_counts total = report_tally(self->shown->after);
    html_put(self,
             "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
             "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
             "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
             "style-src 'unsafe-inline'; script-src 'sha256-%s'\">\n",
             hash);
    if (total.of[VERDICT_NOT_RUN] == total.tests)
        html_put(self, PENDING_MARK "\n");
    html_text(self, "<title>", sentence, " clblast-conform</title>\n");
    g_string_append_printf(self->html, "<style>\n%s</style>\n</head>\n<body>\n", page_css);
}

static void put_environment(const html_page *self, const report *side, const char *label) {
    for (guint i = 0; side && i < side->suites->len; i++) {
        const suite_result *suite = side->suites->pdata[i];
        html_put(self, "<table class=\"properties\"><caption>%s", label);
        html_text(self, "", suite->name, "</caption>\n");
        for (guint j = 0; j < suite->properties->len; j++) {
            const property *each = suite->properties->pdata[j];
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
    put_environment(self, shown->before, "Baseline: ");
    html_put(self, "</section>\n</main>\n");
    html_put_data(self);
}

bool html_write(const comparison *shown, html_locator *locate, const char *path, GError **error) {
    g_auto(html_page) self = html_page_start(shown, locate);
    bool all_devices = report_is_of_all_devices(shown->after);
    g_autofree char *code = script(all_devices),
                    *sentence = shown->before ? comparison_verdict(shown)
                                              : report_verdict(shown->after, "below");
    put_head(&self, sentence, code);
    html_put_header(&self, sentence);
    if (all_devices)
        html_put_all_devices(&self);
    else
        put_sections(&self);
    g_string_append_printf(self.html, "<script>%s</script>\n</body>\n</html>\n", code);
    return text_file_write(path, self.html->str, self.html->len, error);
}

bool html_is_pending(const char *path) {
    g_autofree char *text = NULL;
    /* The pages of release 0.1 say it only in their title. */
    return g_file_get_contents(path, &text, NULL, NULL) &&
           (strstr(text, PENDING_MARK) ||
            g_regex_match_simple("<title>INCOMPLETE: (\\d+) of \\1 tests", text, G_REGEX_RAW, 0));
}
