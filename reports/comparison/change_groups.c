#include "comparison.h"

#include "wording.h"

static void group_free(void *pointer) {
    change_group *self = pointer;
    g_ptr_array_unref(self->members);
    g_free(self);
}

bool change_has_kind(const change *self, int kind) {
    return (int)self->kind == kind;
}

static bool is_wrong_now(const change *self) {
    return self->after && result_is_wrong(self->after);
}

static void join_group(GPtrArray *groups, GHashTable *by_cause, change *member,
                       const change_cause *cause) {
    /* Failures of unknown cause may have nothing in common. */
    void *key = cause->name || !is_wrong_now(member) ? (void *)cause->name : member;
    change_group *group = g_hash_table_lookup(by_cause, key);
    if (!group) {
        group = NEW(change_group, .members = g_ptr_array_new(), .cause = cause->name,
                    .defect = cause->failure ? cause->failure->defect : NULL,
                    .speaker = &cause->evidence);
        g_hash_table_insert(by_cause, key, group);
        g_ptr_array_add(groups, group);
    }
    if ((cause->evidence.smallest && !group->speaker->smallest) ||
        (cause->evidence.replay && !group->speaker->replay))
        group->speaker = &cause->evidence;
    g_ptr_array_add(group->members, member);
}

GPtrArray *change_groups(const comparison *self, change_filter *filter, int wanted) {
    GPtrArray *groups = g_ptr_array_new_with_free_func(group_free);
    g_autoptr(GHashTable) by_cause = g_hash_table_new(NULL, NULL);
    const suite_result *suite = NULL;
    FOR_EACH_IN (change, each, self->changes) {
        if (!filter(each, wanted))
            continue;
        if (each->suite != suite)
            g_hash_table_remove_all(by_cause);
        suite = each->suite;
        FOR_EACH (const change_cause, one, each->causes)
            join_group(groups, by_cause, each, one);
    }
    return groups;
}

char *change_group_title(const change_group *self) {
    const change *first = self->members->pdata[0];
    guint count = self->members->len;
    const char *about = self->cause ? self->cause : count == 1 ? change_test(first)->id : NULL;
    return g_strdup_printf("%u test%s%s%s", count, plural(count), about ? ": " : "",
                           text_or(about, ""));
}

static const char *describe_result(const test_result *result) {
    static const char *const phrases[] = {"passed",       "failed",  "crashed or timed out",
                                          "known defect", "skipped", "not run"};
    if (!result)
        return "absent";
    return result->defects ? phrase("%s [%s]", phrases[result->verdict], result->defects)
                           : phrases[result->verdict];
}

char *change_describe(const change *self) {
    if (self->kind == CHANGE_LOOKS_SLOWER)
        return g_strdup_printf("%.2f times as long",
                               self->after->speed->seconds / self->before->speed->seconds);
    if (self->kind == CHANGE_LESS_ACCURATE)
        return g_strdup_printf("the error grew from %.3g to %.3g of its bound",
                               self->before->error_fraction, self->after->error_fraction);
    if (self->kind == CHANGE_NOW_SKIPPED && self->after->verdict == VERDICT_PASSED)
        return g_strdup_printf("before: %u call%s judged; now: %u", self->before->cases,
                               plural(self->before->cases),
                               self->after->unimplemented ? 0 : self->after->cases);
    const char *before = describe_result(self->before), *after = describe_result(self->after);
    if (self->new_cases && result_is_wrong(self->before))
        return g_strdup_printf("before: %s; now: %s, with '%s' in %u case%s that did not have it",
                               before, after,
                               g_array_index(self->causes, change_cause, 0).failure->kind,
                               self->new_cases, plural(self->new_cases));
    return g_strdup_printf("before: %s; now: %s", before, after);
}
