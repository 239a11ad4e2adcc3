/* The verdict, the findings and the environment are plain HTML, so that they show where a CI
   server forbids scripts. page.js draws the rest from the JSON at the end. */
#include "html.h"

#include "change_groups.h"
#include "comparison_text.h"
#include "page_assets.h"
#include "text_file.h"

#include <jansson.h>
#include <string.h>

enum { MOST_IDS = 12, OPEN_FINDINGS = 1 };

/* What the page says of a test: its verdict, or in a comparison its change. */
typedef struct {
    int value;
    const char *mark, *tone;
    bool listed; /* under Findings */
} state;

/* Each list has the gravest first, and ends in a state without a mark. */
static const state run_states[] = {{VERDICT_ERROR, "!", "bad", true},
                                   {VERDICT_FAILED, "✗", "bad", true},
                                   {VERDICT_NOT_RUN, "?", "bad", true},
                                   {VERDICT_KNOWN_DEFECT, "△", "warn", true},
                                   {VERDICT_PASSED, "✓", "good"},
                                   {VERDICT_SKIPPED, "–", "none"},
                                   {0}};
static const state change_states[] = {{CHANGE_REGRESSION, "✗", "bad", true},
                                      {CHANGE_VANISHED, "∅", "bad", true},
                                      {CHANGE_NOW_SKIPPED, "?", "bad", true},
                                      {CHANGE_NEW_FAILURE, "!", "warn", true},
                                      {CHANGE_LESS_ACCURATE, "≈", "warn", true},
                                      {CHANGE_FIXED, "↑", "good", true},
                                      {CHANGE_STILL_FAILING, "△", "warn", true},
                                      {CHANGE_NEWLY_COVERED, "△", "warn", true},
                                      {CHANGE_INCONCLUSIVE, "~", "warn", true},
                                      {CHANGE_APPEARED, "+", "good"},
                                      {CHANGE_NONE, "=", "none"},
                                      {0}};

typedef struct {
    GString *html;
    const comparison *shown;
    const state *states;
    change_filter *is_in;
    const char *const *words, *const *titles;
    unsigned findings;
} page;

/* Every %s is escaped, so that nothing from a report can become markup. */
G_GNUC_PRINTF(2, 3) static void put(const page *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *escaped = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(self->html, escaped);
}

static void put_text(const page *self, const char *opening, const char *text, const char *closing) {
    if (!text)
        return;
    g_autofree char *clean = report_printable(text);
    g_string_append(self->html, opening);
    put(self, "%s", clean);
    g_string_append(self->html, closing);
}

static bool has_verdict(const change *self, int wanted) {
    return (int)self->after->verdict == wanted;
}

static void put_head(const page *self, const char *sentence) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    guint8 digest[32];
    gsize length = sizeof digest;
    g_checksum_update(checksum, page_js, -1);
    g_checksum_get_digest(checksum, digest, &length);
    g_autofree char *hash = g_base64_encode(digest, length);
    put(self,
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
        "style-src 'unsafe-inline'; script-src 'sha256-%s'\">\n"
        "<title>%s clblast-conform</title>\n",
        hash, sentence);
    g_string_append_printf(self->html, "<style>\n%s</style>\n</head>\n<body>\n", page_css);
}

static void put_warnings(const page *self) {
    const suite_result *first = self->shown->after->suites->pdata[0];
    for (guint i = 0; i < self->shown->differences->len; i++)
        put_text(self, "<p class=\"mind\">Mind: ", self->shown->differences->pdata[i], "</p>\n");
    put_text(self, "<p class=\"mind\">This machine has a GPU that was not tested: ",
             suite_property(first, "untested_gpu"), "</p>\n");
}

static void put_verdict(const page *self, const char *sentence) {
    const comparison *shown = self->shown;
    bool red = shown->before ? comparison_exit_status(shown) : report_exit_status(shown->after);
    put(self, "<header class=\"%s\">\n<h1><span aria-hidden=\"true\">%s</span> %s</h1>\n<p>",
        red ? "bad" : "good", red ? "✗" : "✓", sentence);
    const suite_result *first = shown->after->suites->pdata[0];
    put_text(self, "CLBlast <b>", suite_property_or(first, "clblast_version", "of unknown version"),
             "</b>");
    if (shown->before)
        put_text(self, " against the baseline <b>",
                 suite_property_or(shown->before->suites->pdata[0], "clblast_version",
                                   "of unknown version"),
                 "</b>");
    for (guint i = 0; i < shown->after->suites->len; i++)
        put_text(self, i ? ", " : " on ", ((suite_result *)shown->after->suites->pdata[i])->name,
                 "");
    put_text(self, " · ", suite_property(first, "tier"), " tier");
    put_text(self, " · seed ", suite_property(first, "seed"), "");
    put_text(self, " · shard ", suite_property(first, "shard"), "");
    if (g_str_equal(suite_property_or(first, "fast_compile", "no"), "yes"))
        put(self, " · kernels built unoptimised");
    put(self, "</p>\n");
    put_warnings(self);
    put(self, "</header>\n<nav aria-label=\"Sections\"><a href=\"#findings\">Findings</a> "
              "<a href=\"#routines\">Routines</a> <a href=\"#accuracy\">Accuracy</a> "
              "<a href=\"#tests\">Tests</a> <a href=\"#environment\">Environment</a></nav>\n");
}

static void put_members(const page *self, const change_group *group) {
    put(self, "<ul>\n");
    for (guint i = 0; i < MIN(group->members->len, MOST_IDS); i++) {
        const change *each = group->members->pdata[i];
        g_autofree char *how = self->shown->before ? change_describe(each) : NULL;
        put_text(self, "<li><code>", change_test(each)->id, "</code>");
        put_text(self, " (", how, ")");
        put(self, "</li>\n");
    }
    if (group->members->len > MOST_IDS)
        put(self, "<li>and %u more</li>\n", group->members->len - MOST_IDS);
    put(self, "</ul>\n");
}

static void put_finding(page *self, const state *which, const change_group *group) {
    const change *first = group->members->pdata[0];
    const test_result *speaker = group->speaker;
    bool open = g_str_equal(which->tone, "bad") && self->findings < OPEN_FINDINGS;
    g_autofree char *title = change_group_title(group), *replay = result_smallest_replay(speaker);
    self->findings++;
    put(self, "<details class=\"finding\"%s><summary><span class=\"mark %s\">%s</span> ",
        open ? " open" : "", which->tone, which->mark);
    put_text(self, "<b>", title, "</b>");
    put_text(self, " on ", self->shown->after->suites->len > 1 ? first->suite->name : NULL, "");
    put_text(self, " <code>", speaker->smallest, "</code>");
    put(self, "</summary>\n");
    put_text(self, "<pre class=\"replay\">", replay, "</pre>\n");
    put_text(self, "<pre>", result_is_wrong(speaker) ? speaker->text : NULL, "</pre>\n");
    put(self, "<details><summary>Which tests</summary>\n");
    put_members(self, group);
    put(self, "</details></details>\n");
}

static void put_findings(page *self) {
    put(self, "<section id=\"findings\">\n<h2>Findings</h2>\n");
    for (const state *which = self->states; which->mark; which++) {
        if (!which->listed)
            continue;
        g_autoptr(GPtrArray) groups = change_groups(self->shown, self->is_in, which->value);
        bool open = g_str_equal(which->tone, "bad") || !self->findings;
        if (!groups->len)
            continue;
        put(self, "<details class=\"kind\"%s><summary>%s <small>%u finding%s</small></summary>\n",
            open ? " open" : "", self->titles[which->value], groups->len,
            groups->len == 1 ? "" : "s");
        for (guint i = 0; i < groups->len; i++)
            put_finding(self, which, groups->pdata[i]);
        put(self, "</details>\n");
    }
    put(self, "%s</section>\n", self->findings ? "" : "None.");
}

static void put_environment(const page *self, const report *side, const char *label) {
    for (guint i = 0; side && i < side->suites->len; i++) {
        const suite_result *suite = side->suites->pdata[i];
        put(self, "<table class=\"list\"><caption>%s", label);
        put_text(self, "", suite->name, "</caption>\n");
        for (guint j = 0; j < suite->properties->len; j++) {
            const property *each = suite->properties->pdata[j];
            put_text(self, "<tr><th scope=\"row\">", each->name, "</th>");
            put_text(self, "<td>", each->value, "</td></tr>\n");
        }
        put(self, "</table>\n");
    }
}

static json_t *clean_string(const char *text) {
    g_autofree char *clean = report_printable(text ? text : "");
    return json_string(clean);
}

/* The order is that in which page.js unpacks it. */
static json_t *test_row(const page *self, const change *each, html_locator *locate) {
    const test_result *test = change_test(each);
    g_auto(GStrv) parts = g_strsplit(test->id, ".", 4);
    const char *routine = "", *precision = "";
    if (g_strv_length(parts) == 4)
        locate(parts[2], &routine, &precision);
    int position = 0;
    while (!self->is_in(each, self->states[position].value))
        position++;
    g_autofree char *how =
        self->shown->before && each->kind != CHANGE_NONE ? change_describe(each) : NULL;
    return json_pack("[oiossffoooo]", clean_string(test->id), position,
                     clean_string(each->suite->name), routine, precision,
                     each->after ? each->after->error_fraction : 0,
                     each->before ? each->before->error_fraction : 0, clean_string(each->cause),
                     clean_string(how), clean_string(test->replay), clean_string(test->text));
}

static void put_data(const page *self, html_locator *locate) {
    json_t *states = json_array(), *tests = json_array();
    for (const state *each = self->states; each->mark; each++)
        json_array_append_new(states, json_pack("{ss ss ss ss}", "word", self->words[each->value],
                                                "title", self->titles[each->value], "mark",
                                                each->mark, "tone", each->tone));
    for (guint i = 0; i < self->shown->changes->len; i++)
        json_array_append_new(tests, test_row(self, self->shown->changes->pdata[i], locate));
    json_t *data = json_pack("{so so}", "states", states, "tests", tests);
    g_autofree char *text = json_dumps(data, JSON_COMPACT | JSON_REAL_PRECISION(3));
    json_decref(data);
    /* Only "<" can end a script element. */
    g_auto(GStrv) pieces = g_strsplit(text, "<", -1);
    g_autofree char *safe = g_strjoinv("\\u003c", pieces);
    g_string_append_printf(self->html,
                           "<script id=\"data\" type=\"application/json\">%s</script>\n"
                           "<script>%s</script>\n",
                           safe, page_js);
}

bool html_write(const comparison *shown, html_locator *locate, const char *path, GError **error) {
    static const char *const verdict_titles[] = {"Passed",        "Failed",  "Crashed or timed out",
                                                 "Known defects", "Skipped", "Not run"};
    g_autoptr(GString) html = g_string_new(NULL);
    page self =
        shown->before
            ? (page){html, shown, change_states, change_has_kind, change_words, change_titles}
            : (page){html, shown, run_states, has_verdict, verdict_words, verdict_titles};
    g_autofree char *sentence =
        shown->before ? comparison_verdict(shown) : report_verdict(shown->after, "below");
    put_head(&self, sentence);
    put_verdict(&self, sentence);
    put(&self, "<main>\n");
    put_findings(&self);
    g_string_append(html, (const char *)explorer_html);
    put(&self, "<section id=\"environment\">\n<h2>Environment</h2>\n");
    put_environment(&self, shown->after, shown->before ? "Now: " : "");
    put_environment(&self, shown->before, "Baseline: ");
    put(&self, "</section>\n</main>\n");
    put_data(&self, locate);
    put(&self, "</body>\n</html>\n");
    return text_file_write(path, html->str, html->len, error);
}

bool html_is_pending(const char *path) {
    g_autofree char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) &&
           g_regex_match_simple("<title>INCOMPLETE: (\\d+) of \\1 tests", text, G_REGEX_RAW, 0);
}
