/* The findings, in plain HTML. assets/findings.js narrows them. */
#include "html_page.h"
#include "tested_library.h"

enum { MOST_FINDINGS = 100, MOST_MEMBERS = 4 };

/* What holds for all devices is said once. */
static void put_statuses(const html_page *self, const char *id) {
    const char *word = report_device_word(self->shown->after);
    const GPtrArray *suites = self->shown->after->suites;
    g_autofree const char **texts = g_new(const char *, suites->len);
    bool alike = true;
    for (guint i = 0; i < suites->len; i++) {
        const defect_record *record = suite_defect(suites->pdata[i], id);
        texts[i] =
            record ? interned(defect_status_text(record)) : phrase("not listed for this %s", word);
        alike = alike && g_str_equal(texts[i], texts[0]);
    }
    for (guint i = 0; i < (alike ? 1 : suites->len); i++) {
        const char *where =
            alike ? phrase("On each %s", word) : ((suite_result *)suites->pdata[i])->name;
        html_text(self, "<span class=\"about\">",
                  suites->len > 1 ? phrase("%s: %s", where, texts[i]) : texts[i], ".</span>");
    }
}

/* How many tests, of what, and where. */
static void put_extent(const html_page *self, const html_finding *found) {
    const change *first = found->tests->pdata[0];
    const test_result *test = change_test(first);
    g_autoptr(GHashTable) devices = g_hash_table_new(NULL, NULL);
    g_autofree char *list = NULL;
    FOR_EACH_IN (const change, each, found->tests) {
        const function *called = html_function_of(change_test(each));
        comma_list_add(&list, called ? called->name : NULL);
        g_hash_table_add(devices, (void *)each->suite);
    }
    guint count = found->tests->len, places = g_hash_table_size(devices);
    html_put(self, "<span class=\"about\">");
    if (!found->known && html_ratio_of(first) > 0)
        html_put(self, "<b>%.2f times as long</b>: ", html_ratio_of(first));
    if (test->watched || test->speed)
        html_text(self, "<code>", html_test_name(test),
                  count > 1 ? phrase("</code> and %u more", count - 1) : "</code>");
    else
        html_put(self, "%u test%s", count, plural(count));
    if (list && (count > 1 || !(test->watched || test->speed)))
        html_text(self, " of ", interned(functions_text(list)), "");
    if (self->devices->len > 1)
        html_text(self, " · on ",
                  places > 1 ? phrase("%u of %u %ss", places, self->devices->len,
                                      report_device_word(self->shown->after))
                             : html_device_name(self, first->suite),
                  "");
    html_put(self, "</span>");
}

static void put_summary(const html_page *self, const html_finding *found) {
    const defect_record *known = found->known;
    html_put(self, "<summary><span class=\"mark %s\" aria-hidden=\"true\">%s</span>", found->tone,
             found->mark);
    html_text(self, "<b class=\"title\">", found->title, "</b>");
    html_text(self, " <small>", known ? known->id : NULL, "</small>");
    if (found->tests->len && (found->speaker || !found->listed || self->sweep))
        put_extent(self, found);
    else if (found->listed)
        put_statuses(self, found->listed->record->id);
    if (known) {
        g_autofree char *fix = defect_record_fix_text(known), *advice = defect_record_advice(known);
        html_put(self, "<span class=\"advice\">%s",
                 !found->past || !found->tests->len ? ""
                 : known->intermittent
                     ? "Only the baseline showed it here, but it does not show every time. "
                     : "These tests showed it with the baseline, and no longer do. ");
        html_text(self, "<i>Workaround:</i> ", found->past ? NULL : advice, " ");
        html_text(self, "", found->past && !known->fixed ? NULL : fix, "");
        html_put(self, "</span>");
    }
    html_put(self, "</summary>\n");
}

static void put_command(const html_page *self, const char *command) {
    html_text(self, "<div class=\"command\"><pre tabindex=\"0\">", command, "</pre></div>\n");
}

/* A test's own text and command may be those of another of its defects. */
static test_result example_of(const html_finding *found) {
    if (!found->known || found->past) {
        const test_result *test = found->speaker || !found->tests->len
                                      ? found->speaker
                                      : change_test(found->tests->pdata[0]);
        return test && (result_is_wrong(test) || test->speed) ? *test : (test_result){0};
    }
    test_result example = {.smallest = found->known->smallest,
                           .smallest_replay = found->known->replay};
    FOR_EACH_IN (const change, test, found->tests) {
        const test_failure *each = result_failure_of(test->after, found->known->id);
        if (each && !example.text) {
            example.replay = each->replay;
            example.text = each->text;
        }
    }
    return example;
}

/* Numbers stand under the command that gives them, and the smallest case comes after both. */
static void put_example(const html_page *self, const html_finding *found) {
    test_result example = example_of(found);
    bool has_other = g_strcmp0(example.replay, example.smallest_replay) != 0;
    if (found->past && example.text)
        html_put(self, "<details class=\"past\"><summary>What the baseline's run found</summary>");
    html_put(self, "<div class=\"example\">");
    put_command(self, example.replay);
    html_text(self, "<pre>", example.text, "</pre>\n");
    html_text(self, "<p>The smallest case with this fault is <code>",
              has_other ? example.smallest : NULL, "</code>:</p>\n");
    put_command(self, has_other ? example.smallest_replay : NULL);
    html_put(self, found->past && example.text ? "</div></details>\n" : "</div>\n");
    if (!found->listed)
        return;
    html_text(self,
              "<p>For its trigger and a report to send upstream, run <code>clblast-conform "
              "defects ",
              found->listed->record->id, "</code>.");
    /* An address from a report could be anything, so it is no link. */
    html_text(self, " Upstream: ", found->listed->record->upstream, "");
    html_put(self, "</p>\n");
}

static void put_members(const html_page *self, const GPtrArray *tests, const char *anchor) {
    g_autofree char *filter = g_uri_escape_string(anchor, "/", false);
    html_put(self, "<p class=\"hint\"><a href=\"#tests?finding=%s\">Show its %u test%s</a>", filter,
             tests->len, plural(tests->len));
    for (guint i = 0; i < MIN(tests->len, MOST_MEMBERS); i++)
        html_text(self, " · ", html_test_name(change_test(tests->pdata[i])), "");
    html_put(self, "%s</p>\n", tests->len > MOST_MEMBERS ? " · …" : "");
}

static void put_finding(const html_page *self, const html_finding *found, GHashTable *positions,
                        bool open) {
    const char *anchor = found->anchors->pdata[0];
    html_put(self, "<details class=\"finding\" id=\"%s\"%s data-anchors=\"", anchor,
             open ? " open" : "");
    FOR_EACH_IN (const char, each, found->anchors)
        html_put(self, "%s ", each);
    html_put(self, "\" data-tests=\"");
    FOR_EACH_IN (const change, each, found->tests)
        html_put(self, "%u ", GPOINTER_TO_UINT(g_hash_table_lookup(positions, each)));
    html_text(self, "\" data-defect=\"", found->known ? found->known->id : NULL, "");
    html_put(self, "\">");
    put_summary(self, found);
    put_example(self, found);
    if (found->tests->len)
        put_members(self, found->tests, anchor);
    html_put(self, "<p class=\"links\"><a href=\"#%s\">Link to this finding</a></p></details>\n",
             anchor);
}

void html_put_findings(const html_page *self) {
    g_autoptr(GPtrArray) all = html_findings_of(self);
    g_autoptr(GHashTable) positions = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < self->shown->changes->len; i++)
        g_hash_table_insert(positions, self->shown->changes->pdata[i], GUINT_TO_POINTER(i));
    html_finding **at = (html_finding **)all->pdata;
    bool red = all->len && g_str_equal(at[0]->tone, "bad");
    html_put(self, "<section id=\"findings\">\n<h2>Findings</h2>\n");
    if (self->shown->before ? self->whole->status == EXIT_GREEN : !red)
        html_put(self, "<p>No %s.</p>\n",
                 self->shown->before ? "regressions" : "unexpected failures");
    for (guint first = 0, end = 0; first < all->len; first = end) {
        while (end < all->len && at[end]->order == at[first]->order)
            end++;
        html_put(self, "<details class=\"kind\"");
        html_text(self, " id=\"", at[first]->heading_id, "\"");
        html_put(self, "%s><summary><h3>%s</h3> <small><output></output>%u</small></summary>\n",
                 at[first]->folded ? "" : " open", at[first]->heading, end - first);
        for (guint i = first; i < MIN(end, first + MOST_FINDINGS); i++)
            put_finding(self, at[i], positions, red && i == 0);
        if (end - first > MOST_FINDINGS)
            html_put(self, "<p>The other %u are in the <a href=\"#tests\">list</a>.</p>\n",
                     end - first - MOST_FINDINGS);
        html_put(self, "</details>\n");
    }
    html_put(self, "</section>\n");
}
