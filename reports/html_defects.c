/* The findings that are known defects: one for each, with what every device says of it. */
#include "html_page.h"
#include "names.h"

typedef struct {
    char *id;
    /* From the device that it concerns most; NULL if tests name a defect that has no record. */
    const defect_record *record;
    GPtrArray *tests; /* change: those of the later run in which it showed */
} listed_defect;

#define BIT(value) (1U << (value))
#define ANY (~0U)

/* A defect goes into the first part that takes it. */
static const struct {
    const char *id, *title;
    const char *unrated_title; /* for a report in which every wrong answer counts as ordinary */
    unsigned severities, statuses;
    bool open;
} parts[] = {
    {.id = "ordinary",
     .title = "Wrong answers that ordinary calls get here",
     .unrated_title = "Known wrong answers that were seen here",
     .severities = BIT(SEVERITY_ORDINARY),
     .statuses = BIT(DEFECT_SEEN),
     .open = true},
    {.id = "edge",
     .title = "Edge cases that go wrong here",
     .severities = BIT(SEVERITY_EDGE),
     .statuses = BIT(DEFECT_SEEN),
     .open = true},
    {.id = "not-met",
     .title = "Wrong answers to ordinary calls that this run did not meet",
     .unrated_title = "Known wrong answers that this run did not meet",
     .severities = BIT(SEVERITY_ORDINARY),
     .statuses = BIT(DEFECT_NOT_TRIED) | BIT(DEFECT_NOT_SHOWN),
     .open = true},
    {.id = "cannot-happen",
     .title = "Defects that cannot happen here",
     .severities = ANY,
     .statuses = BIT(DEFECT_CANNOT_HAPPEN)},
    {.id = "edge-not-met",
     .title = "Edge cases that this run did not meet",
     .severities = BIT(SEVERITY_EDGE),
     .statuses = ANY},
    {.id = "other-defects", .title = "Other known defects", .severities = ANY, .statuses = ANY},
};

static const struct {
    const char *tone, *mark, *phrase;
} statuses[] = {
    [DEFECT_SEEN] = {"warn", "△", "seen here"},
    [DEFECT_NOT_TRIED] = {"none", "?", "not tried"},
    [DEFECT_NOT_SHOWN] = {"none", "–", "did not show"},
    [DEFECT_CANNOT_HAPPEN] = {"good", "✓", "cannot happen here"},
};

static void listed_free(void *pointer) {
    listed_defect *self = pointer;
    g_free(self->id);
    g_ptr_array_unref(self->tests);
    g_free(self);
}

static listed_defect *find_or_add(GPtrArray *all, GHashTable *by_id, const char *id) {
    listed_defect *found = g_hash_table_lookup(by_id, id);
    if (!found) {
        found = g_new(listed_defect, 1);
        *found = (listed_defect){.id = g_strdup(id), .tests = g_ptr_array_new()};
        g_hash_table_insert(by_id, found->id, found);
        g_ptr_array_add(all, found);
    }
    return found;
}

static defect_status status_of(const listed_defect *self) {
    return self->record ? defect_record_status(self->record) : DEFECT_SEEN;
}

static defect_severity severity_of(const listed_defect *self) {
    return self->record ? self->record->severity : SEVERITY_EDGE;
}

static int by_status(const void *a, const void *b) {
    const listed_defect *left = *(listed_defect *const *)a, *right = *(listed_defect *const *)b;
    return status_of(left) != status_of(right) ? (int)status_of(left) - (int)status_of(right)
                                               : (int)severity_of(left) - (int)severity_of(right);
}

static GPtrArray *gather(const comparison *shown) {
    GPtrArray *all = g_ptr_array_new_with_free_func(listed_free);
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < shown->after->suites->len; i++) {
        const suite_result *suite = shown->after->suites->pdata[i];
        for (guint j = 0; j < suite->defects->len; j++) {
            const defect_record *record = suite->defects->pdata[j];
            listed_defect *each = find_or_add(all, by_id, record->id);
            if (!each->record || defect_record_status(record) < status_of(each))
                each->record = record;
        }
    }
    for (guint i = 0; i < shown->changes->len; i++) {
        change *test = shown->changes->pdata[i];
        if (!test->after || !test->after->defects)
            continue;
        g_auto(GStrv) ids = names_split(test->after->defects, ",");
        for (char **id = ids; *id; id++)
            g_ptr_array_add(find_or_add(all, by_id, *id)->tests, test);
    }
    g_ptr_array_sort(all, by_status);
    return all;
}

/* Where the console cuts the list of routines short, the page has room for all. */
static char *status_text(const html_page *self, const defect_record *record) {
    if (!record)
        return g_strdup("not listed for this device.");
    if (defect_record_status(record) == DEFECT_SEEN && record->routines) {
        g_autofree char *functions = html_functions(self, record->routines);
        return g_strdup_printf("seen here, in %s.", functions);
    }
    g_autofree char *status = defect_record_status_text(record);
    return g_strdup_printf("%s.%s", status,
                           record->overridden.shown && !record->own.shown
                               ? " It showed with other parameters, which the tuning tests set."
                               : "");
}

/* What holds for all devices is said once. */
static void put_statuses(const html_page *self, const char *id) {
    const GPtrArray *suites = self->shown->after->suites;
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    bool alike = true;
    for (guint i = 0; i < suites->len; i++) {
        g_ptr_array_add(texts, status_text(self, suite_defect(suites->pdata[i], id)));
        alike = alike && g_str_equal(texts->pdata[i], texts->pdata[0]);
    }
    for (guint i = 0; i < (alike ? 1 : suites->len); i++) {
        const char *where = alike ? "On each device" : ((suite_result *)suites->pdata[i])->name;
        char *text = texts->pdata[i];
        if (suites->len == 1)
            text[0] = g_ascii_toupper(text[0]);
        html_put(self, "<span class=\"about\">");
        html_text(self, "", suites->len > 1 ? where : NULL, ": ");
        html_text(self, "", text, "</span>");
    }
}

/* A test's own text and command may be those of another of its defects. */
static const test_failure *example_of(const listed_defect *defect) {
    const test_failure *found = NULL;
    for (guint i = 0; i < defect->tests->len; i++) {
        const GPtrArray *failures = ((const change *)defect->tests->pdata[i])->after->failures;
        for (guint j = 0; j < failures->len; j++) {
            const test_failure *each = failures->pdata[j];
            if (g_strcmp0(each->defect, defect->id) == 0 &&
                (!found || (!found->text && each->text)))
                found = each;
        }
    }
    return found;
}

static void put_evidence(const html_page *self, const listed_defect *defect,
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
              defect->id, "</code>.");
    /* An address from a report could be anything, so it is no link. */
    html_text(self, " Upstream: ", record->upstream, "");
    html_put(self, "</p>\n");
}

void html_put_advice(const html_page *self, const defect_record *record, const char *opening,
                     const char *closing) {
    g_autofree char *fix = defect_record_fix_text(record);
    g_string_append(self->html, opening);
    html_text(self, "<i>Workaround:</i> ", record->workaround, " ");
    html_text(self, "", fix, "");
    g_string_append(self->html, closing);
}

static void put_defect(const html_page *self, const listed_defect *defect) {
    const defect_record *record = defect->record ? defect->record : &(defect_record){0};
    defect_status status = status_of(defect);
    g_autofree char *anchor = html_anchor("defect", defect->id);
    html_finding_start(self, anchor, statuses[status].tone, statuses[status].mark,
                       record->summary ? record->summary : defect->id, false);
    if (defect->tests->len)
        html_put(self, " <small>%u test%s</small>", defect->tests->len, plural(defect->tests->len));
    if (defect->record)
        put_statuses(self, defect->id);
    html_put_advice(self, record, "<span class=\"advice\">", "</span></summary>\n");
    put_evidence(self, defect, record);
    html_finding_end(self, anchor, defect->tests);
}

static size_t part_of(const listed_defect *defect) {
    size_t part = 0;
    while (!(parts[part].severities & BIT(severity_of(defect))) ||
           !(parts[part].statuses & BIT(status_of(defect))))
        part++;
    return part;
}

static void put_part(const html_page *self, const GPtrArray *all, size_t part) {
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    guint counts[G_N_ELEMENTS(statuses)] = {0};
    for (guint i = 0; i < all->len; i++) {
        if (part_of(all->pdata[i]) == part) {
            g_ptr_array_add(members, all->pdata[i]);
            counts[status_of(all->pdata[i])]++;
        }
    }
    if (!members->len)
        return;
    const defect_record *first = ((const listed_defect *)members->pdata[0])->record;
    bool unrated = first && first->unrated && parts[part].unrated_title;
    html_put(self, "<details class=\"kind\" id=\"%s\"%s><summary><h3>%s</h3> <small>%u defect%s",
             parts[part].id, parts[part].open ? " open" : "",
             unrated ? parts[part].unrated_title : parts[part].title, members->len,
             plural(members->len));
    for (size_t i = 0; parts[part].statuses == ANY && i < G_N_ELEMENTS(statuses); i++)
        if (counts[i])
            html_put(self, " · %u %s", counts[i], statuses[i].phrase);
    html_put(self, "</small></summary>\n");
    for (guint i = 0; i < members->len; i++)
        put_defect(self, members->pdata[i]);
    html_put(self, "</details>\n");
}

/* Each defect once, though several devices have it. */
static void put_one_sided(const html_page *self, bool only_now) {
    g_autoptr(GPtrArray) records = g_ptr_array_new();
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < self->shown->defects->len; i++) {
        const defect_change *each = &g_array_index(self->shown->defects, defect_change, i);
        if (each->only_now == only_now && g_hash_table_add(ids, each->record->id))
            g_ptr_array_add(records, (void *)each->record);
    }
    if (!records->len)
        return;
    html_put(self,
             "<details class=\"kind\" open><summary><h3>Known defects that %s has not</h3> "
             "<small>%u defect%s</small></summary><ul>\n",
             only_now ? "this library has and the baseline" : "the baseline has and this library",
             records->len, plural(records->len));
    for (guint i = 0; i < records->len; i++) {
        const defect_record *each = records->pdata[i];
        g_autofree char *anchor = html_anchor("defect", each->id),
                        *fix = defect_record_fix_text(each);
        html_put(self, "<li>");
        if (only_now)
            html_put(self, "<a href=\"#%s\">", anchor);
        html_text(self, "", each->summary ? each->summary : each->id, only_now ? "</a>" : "");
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
    g_autoptr(GPtrArray) all = gather(self->shown);
    for (size_t part = 0; part < G_N_ELEMENTS(parts); part++)
        put_part(self, all, part);
}
