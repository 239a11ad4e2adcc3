/* The findings that are known defects: one for each, with what every device says of it. */
#include "device_table.h"
#include "html_page.h"

/* What holds for all devices is said once. */
static void put_statuses(const html_page *self, const char *id) {
    const GPtrArray *suites = self->shown->after->suites;
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    bool alike = true;
    for (guint i = 0; i < suites->len; i++) {
        const defect_record *record = suite_defect(suites->pdata[i], id);
        g_ptr_array_add(texts, record ? defect_status_text(record)
                                      : g_strdup("not listed for this device"));
        alike = alike && g_str_equal(texts->pdata[i], texts->pdata[0]);
    }
    for (guint i = 0; i < (alike ? 1 : suites->len); i++) {
        const char *where = alike ? "On each device" : ((suite_result *)suites->pdata[i])->name;
        char *text = texts->pdata[i];
        if (suites->len == 1)
            text[0] = g_ascii_toupper(text[0]);
        html_put(self, "<span class=\"about\">");
        html_text(self, "", suites->len > 1 ? where : NULL, ": ");
        html_text(self, "", text, ".</span>");
    }
}

/* A test's own text and command may be those of another of its defects. */
static const test_failure *example_of(const shown_defect *defect) {
    const test_failure *found = NULL;
    FOR_EACH_IN (const change, test, defect->tests)
        FOR_EACH_IN (const test_failure, each, test->after->failures)
            if (g_strcmp0(each->defect, defect->record->id) == 0 &&
                (!found || (!found->text && each->text)))
                found = each;
    return found;
}

static void put_evidence(const html_page *self, const shown_defect *defect,
                         const defect_record *record) {
    const test_failure *example = example_of(defect);
    html_text(self, "<p>Smallest case: <code>", record->smallest, "</code></p>\n");
    html_command(self, record->replay ? record->replay : (example ? example->replay : NULL));
    if (example && example->text) {
        html_text(self, "<p>What the run found in <code>", example->first_case, "</code>:</p>\n");
        html_text(self, "<pre>", example->text, "</pre>\n");
    }
    html_text(self,
              "<p>For its trigger and a report to send upstream, run <code>clblast-conform "
              "defects ",
              defect->record->id, "</code>.");
    /* An address from a report could be anything, so it is no link. */
    html_text(self, " Upstream: ", record->upstream, "");
    html_put(self, "</p>\n");
}

void html_put_advice(const html_page *self, const defect_record *record, const char *opening,
                     const char *closing) {
    g_autofree char *fix = defect_record_fix_text(record), *advice = defect_record_advice(record);
    g_string_append(self->html, opening);
    html_text(self, "<i>Workaround:</i> ", advice, " ");
    html_text(self, "", fix, "");
    g_string_append(self->html, closing);
}

static void put_defect(const html_page *self, const shown_defect *defect) {
    const defect_record *record = defect->record;
    const standing_row *standing = &standings[defect->standing];
    const report *now = self->shown->after;
    const char *anchor = html_anchor("defect", record->id);
    g_autofree char *headline = defect_headline(record);
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    html_finding_start(self, anchor, standing->tone, standing->mark, headline, false);
    if (defect->tests->len)
        html_put(self, " <small>%u test%s</small>", defect->tests->len, plural(defect->tests->len));
    if (report_is_of_all_devices(now))
        html_put(self, "<span class=\"about\">On %u of %u devices.</span>", defect->seen_on->len,
                 now->suites->len);
    else
        put_statuses(self, record->id);
    html_put_advice(self, record, "<span class=\"advice\">", "</span></summary>\n");
    put_evidence(self, defect, record);
    html_finding_end(self, anchor, report_is_of_all_devices(now) ? none : defect->tests);
}

static void put_part(const html_page *self, defect_standing standing) {
    unsigned count = self->whole->of_standing[standing];
    if (!count || (report_is_of_all_devices(self->shown->after) && !standing_is_seen(standing)))
        return;
    html_put(self,
             "<details class=\"kind\" id=\"%s\"%s><summary><h3>%s</h3> <small>%u "
             "defect%s</small></summary>\n",
             standings[standing].name,
             standing <= STANDING_OPEN && standing != STANDING_MINOR ? " open" : "",
             standings[standing].title, count, plural(count));
    FOR_EACH_IN (const shown_defect, each, self->whole->defects)
        if (each->standing == standing)
            put_defect(self, each);
    html_put(self, "</details>\n");
}

/* Each defect once, though several devices have it. */
static void put_one_sided(const html_page *self, bool only_now) {
    g_autoptr(GPtrArray) records = g_ptr_array_new();
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const defect_change, each, self->shown->defects)
        if (each->only_now == only_now && g_hash_table_add(ids, each->record->id))
            g_ptr_array_add(records, (void *)each->record);
    if (!records->len)
        return;
    html_put(self,
             "<details class=\"kind\" open><summary><h3>Known defects that %s has not</h3> "
             "<small>%u defect%s</small></summary><ul>\n",
             only_now ? "this library has and the baseline" : "the baseline has and this library",
             records->len, plural(records->len));
    FOR_EACH_IN (const defect_record, each, records) {
        g_autofree char *fix = defect_record_fix_text(each);
        html_put(self, "<li>");
        if (only_now)
            html_put(self, "<a href=\"#%s\">", html_anchor("defect", each->id));
        html_text(self, "", text_or(each->summary, each->id), only_now ? "</a>" : "");
        html_text(self, " ", fix, "");
        html_put(self, "</li>\n");
    }
    html_put(self, "</ul></details>\n");
}

void html_put_defects(const html_page *self) {
    if (self->shown->before) {
        put_one_sided(self, true);
        put_one_sided(self, false);
    }
    for (defect_standing each = 0; each < STANDING_COUNT; each++)
        put_part(self, each);
}
