/* Which findings a page has, and in which order. Each cause and each defect stands once. */
#include "html_page.h"

enum { ANCHOR_DIGITS = 12 };

/* Where the headings begin. A state or a standing adds its position. */
enum { RED = 0, ONLY_NOW = 100, FIXED = 200, ONLY_BEFORE = 300, OTHER = 400, LISTED = 500 };

static void finding_free(void *pointer) {
    g_ptr_array_unref(((html_finding *)pointer)->anchors);
    g_ptr_array_unref(((html_finding *)pointer)->tests);
    g_free(pointer);
}

static html_finding *add(GPtrArray *all, html_finding made) {
    made.anchors = g_ptr_array_new();
    made.tests = g_ptr_array_new();
    g_ptr_array_add(all, g_memdup2(&made, sizeof made));
    return all->pdata[all->len - 1];
}

static bool has_verdict(const change *self, int wanted) {
    return (int)self->after->verdict == wanted;
}

/* Known defects that merely persist have findings of their own. */
static bool has_kind(const change *self, int wanted) {
    return (int)self->kind == wanted &&
           (self->kind != CHANGE_STILL_FAILING || verdict_is_red(self->after->verdict));
}

/* So has one that merely shows beside other failures. */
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
static const defect_record *record_of(const html_page *self, const change *test, const char *id) {
    const defect_record *found = suite_defect(test->suite, id);
    const report *before = self->shown->before;
    for (guint i = 0; !found && before && i < before->suites->len; i++)
        found = suite_defect(before->suites->pdata[i], id);
    return found;
}

static html_finding news_of(const html_page *self, const change_group *group, const change *test) {
    const html_state *state = html_state_of(self, test);
    const speed_record *timed = self->shown->before || group->defect ? NULL : test->after->speed;
    const defect_record *known = group->defect ? record_of(self, test, group->defect) : NULL;
    const char *cause = timed ? timed->cause : group->cause;
    bool past = test->before && group->speaker->failures == test->before->failures,
         went = past && test->kind == CHANGE_INCONCLUSIVE;
    int start = g_str_equal(state->tone, "bad") ? RED : test->kind == CHANGE_FIXED ? FIXED : OTHER;
    return (html_finding){
        .order = start + 2 * (int)(state - html_states) + went,
        .heading = went ? "Not seen again, which does not prove a fix" : state->heading,
        .tone = went ? "none" : state->tone,
        .mark = state->mark,
        .title = known   ? interned(defect_headline(known))
                 : cause ? cause
                 : timed || group->members->len > 1
                     ? state->title
                     : phrase("%s: %s", state->title, html_test_name(change_test(test))),
        .past = past,
        .known = known,
        .speaker = timed ? NULL : group->speaker};
}

/* A group's anchor is the same in another run that has the same finding. Timed calls regroup by
   the cause of their speed, and the devices of a sweep share their findings. */
static void add_group(const html_page *self, GPtrArray *all, GHashTable *by_key,
                      const change_group *group, const char *word) {
    const change *first = group->members->pdata[0];
    const char *cause = text_or(group->cause, change_test(first)->id);
    guint device = html_device_position(self, first->suite);
    FOR_EACH_IN (change, test, group->members) {
        if (!html_state_of(self, test)->heading)
            continue;
        html_finding made = news_of(self, group, test);
        const char *key = phrase("%d %u %s", made.order, self->sweep ? 0 : device,
                                 made.speaker ? cause : made.title);
        if (!g_hash_table_contains(by_key, key))
            g_hash_table_insert(by_key, (char *)key, add(all, made));
        html_finding *found = g_hash_table_lookup(by_key, key);
        g_autofree char *digest = g_compute_checksum_for_string(
            G_CHECKSUM_SHA256, test == first ? phrase("%s %u %s", word, device, cause) : key, -1);
        if (!found->tests->len || (test == first && !self->sweep))
            g_ptr_array_add(found->anchors, (char *)phrase("finding/%.*s", ANCHOR_DIGITS, digest));
        g_ptr_array_add(found->tests, test);
    }
}

static void add_news(const html_page *self, GPtrArray *all) {
    g_autoptr(GHashTable) by_key = g_hash_table_new(NULL, NULL);
    bool compared = self->shown->before;
    for (int kind = 0; kind < (compared ? CHANGE_APPEARED : VERDICT_COUNT); kind++) {
        g_autoptr(GPtrArray) groups =
            change_groups(self->shown, compared ? has_kind : has_verdict, kind);
        FOR_EACH_IN (const change_group, each, groups)
            if (!is_aside(self, each))
                add_group(self, all, by_key, each, (compared ? change_words : verdict_words)[kind]);
    }
}

/* The first finding of the defect, if such findings have at least so many tests between them. */
static html_finding *find_defect(const GPtrArray *all, const char *id, bool past, guint tests) {
    html_finding *found = NULL;
    FOR_EACH_IN (html_finding, each, all)
        if (each->known && each->past == past && g_str_equal(each->known->id, id)) {
            found = found ? found : each;
            tests -= MIN(tests, each->tests->len);
        }
    return tests ? NULL : found;
}

static void add_listed(const html_page *self, GPtrArray *all, const shown_defect *defect) {
    const standing_row *row = &standings[defect->standing];
    const char *id = defect->record->id;
    html_finding *found =
        find_defect(all, id, !standing_is_seen(defect->standing), defect->tests->len);
    if (!found) {
        found =
            add(all, (html_finding){LISTED + (int)defect->standing, row->title, row->name,
                                    row->tone, row->mark, interned(defect_headline(defect->record)),
                                    .folded = defect->standing > STANDING_OPEN ||
                                              defect->standing == STANDING_MINOR,
                                    .known = defect->record});
        g_ptr_array_extend(found->tests, defect->tests, NULL, NULL);
    }
    found->listed = defect;
    g_ptr_array_insert(found->anchors, 0, (char *)html_anchor("defect", id));
    FOR_EACH (const defect_change, each, self->shown->defects)
        if (each->only_now && found->order >= OTHER && g_str_equal(each->record->id, id)) {
            found->order = ONLY_NOW;
            found->heading = "Known defects that this library has and the baseline has not";
            found->heading_id = NULL;
            found->folded = false;
        }
}

static int by_ratio(const void *a, const void *b) {
    double left = html_ratio_of(*(change *const *)a), right = html_ratio_of(*(change *const *)b);
    int order = (left < right) - (left > right);
    return left < 1 && right < 1 ? -order : order;
}

static int by_order(const void *a, const void *b) {
    const html_finding *left = *(html_finding *const *)a, *right = *(html_finding *const *)b;
    return left->order != right->order || !left->tests->len || !right->tests->len
               ? left->order - right->order
               : by_ratio(left->tests->pdata, right->tests->pdata);
}

GPtrArray *html_findings_of(const html_page *self) {
    GPtrArray *all = g_ptr_array_new_with_free_func(finding_free);
    add_news(self, all);
    FOR_EACH_IN (const shown_defect, each, self->whole->defects)
        if (!self->sweep || standing_is_seen(each->standing))
            add_listed(self, all, each);
    FOR_EACH (const defect_change, each, self->shown->defects)
        if (!each->only_now && !find_defect(all, each->record->id, true, 0))
            g_ptr_array_add(
                add(all,
                    (html_finding){ONLY_BEFORE,
                                   "Known defects that the baseline has and this library has not",
                                   NULL, "good", "↑", interned(defect_headline(each->record)),
                                   .past = true, .known = each->record})
                    ->anchors,
                (char *)html_anchor("gone", each->record->id));
    FOR_EACH_IN (html_finding, each, all)
        g_ptr_array_sort(each->tests, by_ratio);
    g_ptr_array_sort(all, by_order);
    return all;
}
