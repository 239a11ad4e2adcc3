/* The findings that are news: failures that nothing excuses, and changes since the baseline. */
#include "comparison.h"
#include "html_page.h"

enum { MOST_FINDINGS = 100, ANCHOR_DIGITS = 12 };

static bool has_verdict(const change *self, int wanted) {
    return (int)self->after->verdict == wanted;
}

/* Known defects that merely persist have findings of their own. */
static bool has_kind(const change *self, int wanted) {
    return (int)self->kind == wanted &&
           (self->kind != CHANGE_STILL_FAILING || verdict_is_red(self->after->verdict));
}

/* A known defect that merely shows beside other failures has its finding among the defects. */
static bool is_aside(const html_page *self, const change_group *group) {
    const change *first = group->members->pdata[0];
    if (!group->defect || (self->shown->before && first->kind != CHANGE_STILL_FAILING) ||
        comma_list_has(suite_property(first->suite, PROPERTY_FAIL_ON), group->defect))
        return false;
    FOR_EACH_IN (const change, each, group->members)
        if (!result_shows_defect(each->after, NULL))
            return false;
    return true;
}

/* A defect that is fixed is listed in the baseline's report only. */
static const defect_record *record_of(const html_page *self, const change_group *group) {
    const change *first = group->members->pdata[0];
    const defect_record *found = group->defect ? suite_defect(first->suite, group->defect) : NULL;
    const report *before = self->shown->before;
    for (guint i = 0; group->defect && !found && before && i < before->suites->len; i++)
        found = suite_defect(before->suites->pdata[i], group->defect);
    return found;
}

static char *title_of(const html_state *state, const change_group *group,
                      const defect_record *known) {
    const change *first = group->members->pdata[0];
    if (known)
        return g_strdup(known->summary ? known->summary : known->id);
    if (!group->cause && group->members->len == 1)
        return g_strdup_printf("%s: %s", state->title, change_test(first)->id);
    char *title = g_strdup(group->cause ? group->cause : state->title);
    title[0] = g_ascii_toupper(title[0]);
    return title;
}

/* The same in another run that has the same finding. */
static const char *anchor_of(const html_page *self, const html_state *state,
                             const change_group *group) {
    const change *first = group->members->pdata[0];
    g_autofree char *key = g_strdup_printf("%s %u %s", html_state_word(self, state),
                                           html_device_position(self, first->suite),
                                           group->cause ? group->cause : change_test(first)->id),
                    *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, key, -1);
    digest[ANCHOR_DIGITS] = '\0';
    return html_anchor("finding", digest);
}

static void put_functions(const html_page *self, const GPtrArray *tests) {
    g_autofree char *list = NULL;
    FOR_EACH_IN (const change, each, tests)
        comma_list_add(&list, html_cell_of(change_test(each)).function);
    g_autofree char *text = list ? functions_text(list) : NULL;
    html_text(self, " of ", text, "");
}

static void put_finding(const html_page *self, const html_state *state, const change_group *group,
                        bool open) {
    const change *first = group->members->pdata[0];
    const test_result *speaker = group->speaker;
    const defect_record *known = record_of(self, group);
    g_autofree char *title = title_of(state, group, known),
                    *replay = result_smallest_replay(speaker);
    const char *anchor = anchor_of(self, state, group);
    html_finding_start(self, anchor, state->tone, state->mark, title, open);
    html_put(self, "<span class=\"about\">%u test%s", group->members->len,
             plural(group->members->len));
    put_functions(self, group->members);
    html_text(self, " · on ", html_device_name(self, first->suite), "");
    html_text(self, " · the known defect <code>", group->defect, "</code>");
    html_put(self, "</span></summary>\n");
    if (known && first->kind != CHANGE_FIXED)
        html_put_advice(self, known, "<p>", "</p>\n");
    if (result_is_wrong(speaker)) {
        if (first->kind == CHANGE_FIXED || !first->after)
            html_put(self, "<p>The baseline's run found:</p>\n");
        html_text(self, "<p>Smallest case: <code>", speaker->smallest, "</code></p>\n");
        html_command(self, replay);
        html_text(self, "<pre>", speaker->text, "</pre>\n");
    }
    html_finding_end(self, anchor, group->members);
}

/* Returns how many findings there are. The first of the page starts open, if it is red. */
static guint put_kind(const html_page *self, const html_state *state, bool leads) {
    g_autoptr(GPtrArray) groups =
        change_groups(self->shown, self->shown->before ? has_kind : has_verdict, state->value);
    for (guint i = groups->len; i-- > 0;)
        if (is_aside(self, groups->pdata[i]))
            g_ptr_array_remove_index(groups, i);
    if (!groups->len)
        return 0;
    bool compared = self->shown->before, red = g_str_equal(state->tone, "bad"),
         open = red || state->value == CHANGE_STILL_FAILING;
    html_put(self,
             "<details class=\"kind\"%s><summary><h3>%s</h3> <small>%u finding%s</small>"
             "</summary>\n",
             open ? " open" : "", compared ? change_titles[state->value] : state->title,
             groups->len, plural(groups->len));
    for (guint i = 0; i < MIN(groups->len, MOST_FINDINGS); i++)
        put_finding(self, state, groups->pdata[i], leads && red && i == 0);
    if (groups->len > MOST_FINDINGS)
        html_put(self, "<p>The other %u are in the <a href=\"#tests?state=%s\">list</a>.</p>\n",
                 groups->len - MOST_FINDINGS, html_state_word(self, state));
    html_put(self, "</details>\n");
    return groups->len;
}

static bool is_news(const html_page *self, const html_state *state) {
    if (state->value < 0)
        return false;
    return self->shown->before ? state->value != CHANGE_APPEARED && state->value != CHANGE_NONE
                               : verdict_is_red((verdict)state->value);
}

void html_put_findings(const html_page *self) {
    const comparison *shown = self->shown;
    if (shown->before && self->whole->status == EXIT_GREEN)
        html_put(self, "<p><b>No regressions.</b></p>\n");
    guint count = 0;
    for (guint i = 0; i < self->state_count; i++)
        if (is_news(self, &self->states[i]))
            count += put_kind(self, &self->states[i], count == 0);
    if (!shown->before && !count)
        html_put(self, "<p>No unexpected failures.</p>\n");
}
