/* The top of the page: the verdict, what was tested, and what limits the verdict. */
#include "device_table.h"
#include "facts.h"
#include "html_page.h"
#include "tested_library.h"

enum { MOST_UNTESTED = 8, MOST_NOTICES = 3, LONG_VERDICT = 90 };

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

static void put_count(const html_page *self, const char *place, const char *word, const char *title,
                      guint count) {
    if (count)
        html_put(self, " <a href=\"#%s?state=%s\">%s: %u</a>", place, word, title, count);
}

static void put_device_counts(const html_page *self) {
    g_auto(device_table) table = device_table_of(self->shown->after);
    g_autoptr(GArray) broken = device_table_changes(self->shown, CHANGE_REGRESSION),
                      repaired = device_table_changes(self->shown, CHANGE_FIXED);
    html_put(self, "<p class=\"counts\"><b>%u %s%s</b>", self->shown->after->suites->len,
             report_device_word(self->shown->after), plural(self->shown->after->suites->len));
    put_count(self, "devices", "regression", "Newly broken", broken->len);
    put_count(self, "devices", "fixed", "Repaired", repaired->len);
    put_count(self, "devices", "wrong", "Wrong",
              device_table_count(&table, CELL_FAILED) +
                  device_table_count(&table, CELL_KNOWN_DEFECT));
    html_put(self,
             " <span>Right: %u</span> <span>Not fully tried: %u</span> <span>Precisions: "
             "%s</span></p>\n",
             device_table_count(&table, CELL_RIGHT), device_table_count(&table, CELL_NOT_TRIED),
             table.letters);
}

static void put_counts(const html_page *self) {
    guint counts[HTML_STATE_COUNT] = {0};
    FOR_EACH_IN (const change, each, self->shown->changes)
        counts[html_state_of(self, each) - html_states]++;
    html_put(self, "<p class=\"counts\"><b>%u test%s</b>", self->shown->changes->len,
             plural(self->shown->changes->len));
    for (guint i = 0; i < HTML_STATE_COUNT; i++) {
        const html_state *state = &html_states[i];
        guint count = counts[i];
        for (guint j = 0; count && j < HTML_STATE_COUNT; j++)
            count += g_strcmp0(html_states[j].also, state->word) == 0 ? counts[j] : 0;
        put_count(self, state->heading ? "findings" : "tests", state->word, state->title, count);
    }
    html_put(self, "</p>\n");
}

static void put_untested(const html_page *self) {
    const GPtrArray *untested = self->whole->untested;
    html_text(self, "<dt>", untested->len ? "Not tested" : NULL, "</dt>");
    for (guint i = 0; i < MIN(untested->len, MOST_UNTESTED); i++) {
        const property *each = untested->pdata[i];
        bool links = *each->name;
        html_text(self, "<dd><a href=\"#tests?", links ? each->name : NULL, "\">");
        html_text(self, links ? "" : "<dd>", each->value, links ? "</a></dd>\n" : "</dd>\n");
    }
    if (untested->len > MOST_UNTESTED)
        html_put(self, "<dd>Others, for reasons that the list of tests gives</dd>\n");
}

/* A notice that is closed shows its beginning. */
static void put_notice(const html_page *self, guint position, const char *tone, const char *text) {
    if (position == MOST_NOTICES)
        html_put(self, "<details><summary>More notices</summary>\n");
    html_put(self, "<details class=\"notice %s brief\" open><summary>", tone);
    html_text(self, "", text, "</summary></details>\n");
}

static void put_notices(const html_page *self) {
    const GPtrArray *warnings = self->whole->warnings;
    guint count = 0;
    for (guint i = warnings->len; i-- > 0;)
        put_notice(self, count++, "warn", warnings->pdata[i]);
    FOR_EACH_IN (const char, each, self->shown->differences)
        put_notice(self, count++, "none", phrase("Mind: %s", each));
    FOR_EACH_IN (const char, each, self->whole->notes)
        put_notice(self, count++, "none", phrase("Note: %s", each));
    if (count > MOST_NOTICES)
        html_put(self, "</details>\n");
}

void html_put_header(const html_page *self) {
    const overview *whole = self->whole;
    html_put(self, "<header class=\"%s\">\n<h1 class=\"%s\"><span aria-hidden=\"true\">%s</span> ",
             whole->tone, g_utf8_strlen(whole->verdict, -1) > LONG_VERDICT ? "long" : "short",
             whole->status != EXIT_GREEN        ? "✗"
             : g_str_equal(whole->tone, "good") ? "✓"
                                                : "△");
    html_text(self, "", whole->verdict, "</h1>\n");
    (self->sweep ? put_device_counts : put_counts)(self);
    html_put(self, "<details class=\"brief\" open><summary>What was tested</summary><dl>\n");
    put_facts(self);
    put_untested(self);
    html_text(self, "<dt>Next</dt><dd><code>", whole->next, "</code></dd>\n");
    html_put(self, "</dl></details>\n</header>\n");
    put_notices(self);
}
