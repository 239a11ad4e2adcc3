/* The header, the findings and the environment are plain HTML, so that they show where a CI server
   forbids scripts. The scripts in assets/ draw the rest from the JSON at the end. */
#include "html.h"

#include "console_parts.h"
#include "device_table.h"
#include "html_page.h"
#include "page_assets.h"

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

/* The devices of a sweep differ only in their names. */
static void put_environment(const html_page *self, const report *side, const char *label) {
    for (guint i = 0; i < (self->sweep ? 1 : side->suites->len); i++) {
        const suite_result *suite = side->suites->pdata[i];
        html_put(self, "<table class=\"properties\"><caption>%s", label);
        html_text(self, "", suite->name, "</caption>\n");
        FOR_EACH_IN (const property, each, suite->properties) {
            if (g_str_equal(each->name, PROPERTY_KERNEL_MET))
                continue;
            html_text(self, "<tr><th scope=\"row\">", each->name, "</th>");
            html_text(self, "<td>", each->value, "</td></tr>\n");
        }
        html_put(self, "</table>\n");
    }
}

/* The script takes this away. */
static void put_console_tables(const html_page *self) {
    g_autoptr(GString) text = g_string_new(NULL);
    if (self->sweep)
        console_device_table(text, self->shown->after);
    FOR_EACH_IN (const suite_result, suite, self->shown->after->suites) {
        console_speed(text, suite);
        console_watched_calls(text, suite);
    }
    html_text(self, "<pre id=\"plain\">", text->str,
              "\nGrids, lists and plots need JavaScript.</pre>\n");
}

char *html_of(const overview *whole) {
    const comparison *shown = whole->shown;
    g_autoptr(GString) html = g_string_new(NULL);
    g_autoptr(GPtrArray) devices = g_ptr_array_new();
    g_ptr_array_extend(devices, shown->after->suites, NULL, NULL);
    FOR_EACH_IN (const change, each, shown->changes)
        if (!each->after && !g_ptr_array_find(devices, each->suite, NULL))
            g_ptr_array_add(devices, (void *)each->suite);
    html_page self = {html, whole, shown, report_is_of_all_devices(shown->after), devices};
    /* One script, so that the page's policy can allow it and nothing else. */
    g_autofree char *code =
        g_strconcat("\"use strict\";\n", dom_js, data_js, address_js, commands_js, findings_js,
                    grid_js, routines_js, devices_js, kernels_js, plot_js, list_js, page_js, NULL);
    put_head(&self, code);
    html_put_header(&self);
    g_string_append_printf(html, "<main>\n%s", explorer_html);
    html_put_findings(&self);
    put_console_tables(&self);
    html_put(&self, "<section id=\"environment\">\n<h2>Environment</h2>\n");
    put_environment(&self, shown->after, shown->before ? "Now: " : "");
    if (shown->before)
        put_environment(&self, shown->before, "Baseline: ");
    html_put(&self, "</section>\n</main>\n");
    html_put_data(&self);
    return g_strdup_printf("%s<script>%s</script>\n</body>\n</html>\n", html->str, code);
}
