/* The top of the page: the verdict, what was tested, and what limits the verdict. */
#include "device_table.h"
#include "facts.h"
#include "html_page.h"

enum { MOST_UNTESTED = 8, LONG_VERDICT = 90 };

/* What holds for several devices stands once. */
static void put_facts(const html_page *self) {
    const report *now = self->shown->after;
    g_autoptr(GHashTable) said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH_IN (const suite_result, suite, now->suites) {
        g_autoptr(GPtrArray) facts = facts_of(now, suite, false);
        FOR_EACH_IN (const property, each, facts) {
            if (!g_hash_table_add(said, g_strconcat(each->name, each->value, NULL)))
                continue;
            html_put(self, "<dt>%s</dt>", each->name);
            html_text(self, "<dd>", each->value, "</dd>\n");
        }
    }
    g_autofree char *baseline =
        self->shown->before ? comparison_library(self->shown->before) : NULL;
    html_text(self, "<dt>Baseline</dt><dd>", baseline, "</dd>\n");
}

static void put_counts(const html_page *self) {
    g_autofree guint *counts = g_new0(guint, self->state_count);
    for (guint i = 0; i < self->shown->changes->len; i++)
        counts[html_state_position(self, self->shown->changes->pdata[i])]++;
    html_put(self, "<dt>Result</dt><dd>%u in all", self->shown->changes->len);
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

static void put_untested(const html_page *self) {
    const GPtrArray *untested = self->whole->untested;
    html_text(self, "<dt>", untested->len ? "Not tested" : NULL, "</dt>");
    for (guint i = 0; i < MIN(untested->len, MOST_UNTESTED); i++) {
        const property *each = untested->pdata[i];
        bool links = *each->name && !report_is_of_all_devices(self->shown->after);
        html_text(self, "<dd><a href=\"#tests?", links ? each->name : NULL, "\">");
        html_text(self, links ? "" : "<dd>", each->value, links ? "</a></dd>\n" : "</dd>\n");
    }
    if (untested->len > MOST_UNTESTED)
        html_put(self, "<dd>Others, for reasons that the list of tests gives</dd>\n");
}

static void put_notices(const html_page *self) {
    const GPtrArray *warnings = self->whole->warnings;
    for (guint i = warnings->len; i-- > 0;)
        html_text(self, "<p class=\"notice warn\">", warnings->pdata[i], "</p>\n");
    FOR_EACH_IN (const char, each, self->shown->differences)
        html_text(self, "<p class=\"notice none\">Mind: ", each, "</p>\n");
    FOR_EACH_IN (const char, each, self->whole->notes)
        html_text(self, "<p class=\"notice none\">Note: ", each, "</p>\n");
}

void html_put_header(const html_page *self) {
    const overview *whole = self->whole;
    unsigned ordinary = whole->of_standing[STANDING_ORDINARY];
    html_put(self, "<header class=\"%s\">\n<h1 class=\"%s\"><span aria-hidden=\"true\">%s</span> ",
             whole->tone, g_utf8_strlen(whole->verdict, -1) > LONG_VERDICT ? "long" : "short",
             whole->status != EXIT_GREEN        ? "✗"
             : g_str_equal(whole->tone, "good") ? "✓"
                                                : "△");
    html_text(self, "", whole->verdict, "</h1>\n");
    if (ordinary)
        html_put(self,
                 "<p><a href=\"#ordinary\">The wrong answers of %u known defect%s, and what to do "
                 "about them</a></p>\n",
                 ordinary, plural(ordinary));
    html_put(self, "<dl>\n");
    put_facts(self);
    put_counts(self);
    put_untested(self);
    html_text(self, "<dt>Next</dt><dd><code>", whole->next, "</code></dd>\n");
    html_put(self, "</dl>\n</header>\n");
    put_notices(self);
}
