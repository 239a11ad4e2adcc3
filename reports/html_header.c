/* The top of the page: the verdict, what was tested, and what limits the verdict. */
#include "binding_results.h"
#include "device_table.h"
#include "html_page.h"
#include "report_notes.h"

enum { MOST_REASONS = 3, LONG_VERDICT = 90 };

static const struct {
    const char *property, *value; /* a NULL value stands for any, which is then shown */
    const char *before, *after;
} settings[] = {
    {"seed", NULL, " · seed ", ""},
    {"shard", NULL, " · shard ", ""},
    {PROPERTY_FAIL_ON, NULL, " · <code>--fail-on ", "</code>"},
    {"known_defects", "off", " · known defects are not excused", ""},
    {"fast_compile", "yes", " · kernels not fully optimised", ""},
    {"build_options", NULL, " · <code>CLBLAST_BUILD_OPTIONS=", "</code>"},
};

static const suite_result *first_suite(const report *side) {
    return side->suites->pdata[0];
}

static void put_library(const html_page *self, const char *label, const report *side) {
    const suite_result *first = first_suite(side);
    html_put(self, "<dt>%s</dt><dd>", label);
    html_text(self, "CLBlast <b>",
              suite_property_or(first, "clblast_version", "of unknown version"), "</b>");
    html_text(self, " <code>", suite_property(first, "clblast"), "</code>");
    const char *before = ", also through ";
    FOR_EACH_BINDING (id) {
        if (!suite_property(first, binding_property(binding_words[id], "calls")))
            continue;
        g_autofree char *text = suite_binding_text(first, bindings[id]);
        html_text(self, before, text, "");
        before = ", ";
    }
    html_put(self, "</dd>\n");
}

static void put_devices(const html_page *self) {
    const GPtrArray *suites = self->shown->after->suites;
    if (report_is_of_all_devices(self->shown->after)) {
        html_put(self, "<dt>Devices</dt><dd>%u of CLBlast's database", suites->len);
        html_text(self, ", emulated on ", suite_property(suites->pdata[0], "device"), "");
        html_put(self, "</dd>\n");
        return;
    }
    if (report_is_of(self->shown->after, COMMAND_WATCH)) {
        html_text(self, "<dt>Program</dt><dd><code>",
                  suite_property(suites->pdata[0], PROPERTY_PROGRAM), "</code></dd>\n");
        html_text(self, "<dt>Device</dt><dd>", suite_property(suites->pdata[0], "device"),
                  "</dd>\n");
        return;
    }
    html_put(self, "<dt>Device%s</dt>", plural(suites->len));
    for (guint i = 0; i < suites->len; i++) {
        const suite_result *suite = suites->pdata[i];
        html_text(self, "<dd>", suite->name, "");
        html_text(self, ", with ", suite_parameters_text(suite), "");
        html_put(self, "</dd>\n");
    }
}

static void put_selection(const html_page *self) {
    const suite_result *first = first_suite(self->shown->after);
    const char *tier = suite_property(first, "tier"),
               *selection = suite_property(first, "selection");
    if (!tier) {
        html_text(self, "<dt>Selection</dt><dd><code>", selection, "</code></dd>\n");
        return;
    }
    bool narrowed = selection && *selection;
    html_put(self, "<dt>Selection</dt><dd>%s",
             narrowed || suite_property(first, "shard") ? "Part of" : "All of");
    html_text(self, " the ", tier, " tier");
    html_text(self, ": <code>", narrowed ? selection : NULL, "</code>");
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        const char *value = suite_property(first, settings[i].property);
        if (settings[i].value)
            value = g_strcmp0(value, settings[i].value) == 0 ? "" : NULL;
        html_text(self, settings[i].before, value, settings[i].after);
    }
    html_put(self, "</dd>\n");
}

static void put_counts(const html_page *self) {
    g_autofree guint *counts = g_new0(guint, self->state_count);
    for (guint i = 0; i < self->shown->changes->len; i++)
        counts[html_state_position(self, self->shown->changes->pdata[i])]++;
    html_put(self, "<dt>Tests</dt><dd>%u in all", self->shown->changes->len);
    for (guint i = 0; i < self->state_count; i++) {
        const html_state *state = &self->states[i];
        if (counts[i] && report_is_of_all_devices(self->shown->after))
            html_put(self, " · %s: %u", state->title, counts[i]);
        else if (counts[i])
            html_put(self, " · <a href=\"#tests?state=%s\">%s: %u</a>",
                     html_state_word(self, state), state->title, counts[i]);
    }
    html_put(self, "</dd>\n");
}

static void put_absent_bindings(const html_page *self) {
    const GPtrArray *suites = self->shown->after->suites;
    const char *term = "<dt>Not tested</dt>";
    FOR_EACH_BINDING (id) {
        const char *reason = NULL;
        guint tests = 0;
        for (guint i = 0; i < suites->len; i++) {
            const char *absence = suite_binding_absence(suites->pdata[i], id);
            if (absence) {
                reason = absence;
                tests += suite_binding_tally(suites->pdata[i], id).tests;
            }
        }
        if (!reason)
            continue;
        html_text(self, term, "", "<dd>");
        if (tests)
            html_put(self, "<a href=\"#tests?binding=%s\">%u test%s through %s</a>",
                     binding_words[id], tests, plural(tests), bindings[id]->title);
        else
            html_put(self, "%s", bindings[id]->title);
        html_text(self, ": ", reason, "</dd>\n");
        term = "";
    }
}

typedef struct {
    const char *text;
    guint tests;
} skip_reason;

static int by_tests(const void *a, const void *b) {
    return (int)(*(skip_reason *const *)b)->tests - (int)(*(skip_reason *const *)a)->tests;
}

static void put_skipped(const html_page *self) {
    g_autoptr(GPtrArray) reasons = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) by_text = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < self->shown->changes->len; i++) {
        const change *each = self->shown->changes->pdata[i];
        const test_result *test = each->after;
        if (!test || test->verdict != VERDICT_SKIPPED || !test->text ||
            result_lacks_binding(test, each->suite))
            continue;
        skip_reason *reason = g_hash_table_lookup(by_text, test->text);
        if (!reason) {
            reason = g_memdup2(&(skip_reason){.text = test->text}, sizeof *reason);
            g_hash_table_insert(by_text, test->text, reason);
            g_ptr_array_add(reasons, reason);
        }
        reason->tests++;
    }
    g_ptr_array_sort(reasons, by_tests);
    for (guint i = 0; i < MIN(reasons->len, MOST_REASONS); i++) {
        const skip_reason *each = reasons->pdata[i];
        if (i == 0)
            html_put(self, "<dt>Skipped</dt>");
        html_put(self, "<dd>%u test%s", each->tests, plural(each->tests));
        html_text(self, ": ", each->text, "</dd>\n");
    }
    if (reasons->len > MOST_REASONS)
        html_put(self, "<dd>Others, for reasons that the list of tests gives</dd>\n");
}

/* Each once, though several devices have it. */
static void put_notes(const html_page *self) {
    g_autoptr(GHashTable) said = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < self->shown->after->suites->len; i++) {
        const suite_result *suite = self->shown->after->suites->pdata[i];
        for (guint j = 0; j < suite->properties->len; j++) {
            const property *each = suite->properties->pdata[j];
            if (g_str_equal(each->name, "note") && g_hash_table_add(said, each->value))
                html_text(self, "<p class=\"notice none\">Note: ", each->value, "</p>\n");
        }
    }
}

static void put_notices(const html_page *self) {
    const char *opening = "<p class=\"notice warn\">";
    g_autoptr(GPtrArray) warnings = report_warnings(self->shown->after);
    for (guint i = warnings->len; i-- > 0;)
        html_text(self, opening, warnings->pdata[i], "</p>\n");
    for (guint i = 0; i < self->shown->differences->len; i++)
        html_text(self, "<p class=\"notice none\">Mind: ", self->shown->differences->pdata[i],
                  "</p>\n");
    put_notes(self);
}

void html_put_header(const html_page *self, const char *sentence) {
    const comparison *shown = self->shown;
    bool red = shown->before ? comparison_exit_status(shown) : report_exit_status(shown->after);
    guint ordinary =
        report_is_of_all_devices(shown->after) ? 0 : report_ordinary_defects(shown->after);
    html_put(self, "<header class=\"%s\">\n<h1 class=\"%s\"><span aria-hidden=\"true\">%s</span> ",
             red ? "bad" : (ordinary ? "warn" : "good"),
             g_utf8_strlen(sentence, -1) > LONG_VERDICT ? "long" : "short",
             red ? "✗" : (ordinary ? "△" : "✓"));
    html_text(self, "", sentence, "</h1>\n");
    if (ordinary)
        html_put(self,
                 "<p><a href=\"#ordinary\">The wrong answers of %u known defect%s, and what "
                 "to do about them</a></p>\n",
                 ordinary, plural(ordinary));
    html_put(self, "<dl>\n");
    put_library(self, "Library", shown->after);
    if (shown->before)
        put_library(self, "Baseline", shown->before);
    g_autofree char *baseline = suite_baseline_text(first_suite(shown->after));
    html_text(self, "<dt>Against</dt><dd>", baseline, "</dd>\n");
    put_devices(self);
    put_selection(self);
    put_counts(self);
    put_absent_bindings(self);
    put_skipped(self);
    html_put(self, "</dl>\n</header>\n");
    put_notices(self);
}
