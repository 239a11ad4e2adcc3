#include "comparison_text.h"

#include "change_groups.h"
#include "console.h"

enum { MOST_GROUPS = 20, MOST_IDS = 3, MOST_INACCURATE = 10 };

static const char *plural(unsigned count) {
    return count == 1 ? "" : "s";
}

char *comparison_verdict(const comparison *self) {
    const unsigned *counts = self->counts;
    unsigned worse = counts[CHANGE_REGRESSION], unmatched = counts[CHANGE_NEW_FAILURE],
             lost = counts[CHANGE_VANISHED] + counts[CHANGE_NOW_SKIPPED];
    GString *text = g_string_new(NULL);
    if (worse) {
        g_autoptr(GPtrArray) causes = change_groups(self, change_has_kind, CHANGE_REGRESSION);
        g_string_printf(text, "REGRESSED: %u test%s got worse, from %u cause%s", worse,
                        plural(worse), causes->len, plural(causes->len));
    }
    if (lost)
        g_string_append_printf(text, "%s%u test%s no longer ran",
                               worse ? ", and " : "COVERAGE LOST: ", lost, plural(lost));
    if (!worse && !lost)
        g_string_printf(text, "NO REGRESSION: %u fixed, %u still failing", counts[CHANGE_FIXED],
                        counts[CHANGE_STILL_FAILING]);
    if (unmatched)
        g_string_append_printf(text, "; %u failed with no earlier result", unmatched);
    return g_string_free(g_string_append_c(text, '.'), false);
}

char *comparison_library(const report *side) {
    const suite_result *first = side->suites->pdata[0];
    return g_strdup_printf("CLBlast %s, %s",
                           suite_property_or(first, "clblast_version", "of unknown version"),
                           suite_property_or(first, "clblast", "?"));
}

static void print_members(FILE *out, const change_group *group, guint most) {
    for (guint i = 0; i < MIN(group->members->len, most); i++) {
        const change *each = group->members->pdata[i];
        g_autofree char *how = change_describe(each);
        console_say(out, 4, "%s (%s)", change_test(each)->id, how);
    }
    if (group->members->len > most)
        console_say(out, 4, "and %u more", group->members->len - most);
}

static void print_group(FILE *out, const comparison *self, const change_group *group) {
    const change *first = group->members->pdata[0];
    g_autofree char *title = change_group_title(group),
                    *replay = result_smallest_replay(group->speaker);
    bool names_device = self->after->suites->len > 1 || self->before->suites->len > 1;
    console_say(out, 2, "- %s%s%s", title, names_device ? ", on " : "",
                names_device ? first->suite->name : "");
    if (first->kind > CHANGE_LESS_ACCURATE)
        return;
    print_members(out, group, first->kind == CHANGE_LESS_ACCURATE ? MOST_INACCURATE : MOST_IDS);
    if (first->kind != CHANGE_REGRESSION && first->kind != CHANGE_NEW_FAILURE)
        return;
    if (replay)
        console_indented(out, 6, replay);
    if (group->speaker->text)
        console_indented(out, 6, group->speaker->text);
}

static void print_kind(FILE *out, const comparison *self, change_kind kind) {
    g_autoptr(GPtrArray) groups = change_groups(self, change_has_kind, (int)kind);
    if (groups->len)
        fprintf(out, "\n%s (%u):\n", change_titles[kind], self->counts[kind]);
    for (guint i = 0; i < MIN(groups->len, MOST_GROUPS); i++)
        print_group(out, self, groups->pdata[i]);
    if (groups->len > MOST_GROUPS)
        fprintf(out, "  - and %u more causes, which --html shows\n", groups->len - MOST_GROUPS);
}

void comparison_print(FILE *out, const comparison *self) {
    /* The gravest come last, where a terminal still shows them. */
    for (change_kind kind = CHANGE_NONE; kind-- > 0;)
        print_kind(out, self, kind);
    if (self->counts[CHANGE_REGRESSION])
        fputs("\nAdd --emit c or --emit java to the replay of a case for a standalone program.\n",
              out);
    g_autofree char *before = comparison_library(self->before),
                    *after = comparison_library(self->after), *sentence = comparison_verdict(self);
    fputc('\n', out);
    console_say(out, 0, "Before:  %s\nNow:     %s", before, after);
    for (guint i = 0; i < self->differences->len; i++)
        console_say(out, 0, "Mind:    %s", (char *)self->differences->pdata[i]);
    fputs("Tests:  ", out);
    for (change_kind kind = 0; kind < CHANGE_COUNT; kind++) {
        g_autofree char *word = g_strdelimit(g_strdup(change_words[kind]), "_", ' ');
        if (self->counts[kind] || kind == CHANGE_NONE)
            fprintf(out, " %s %u%s", word, self->counts[kind], kind == CHANGE_NONE ? "\n\n" : ",");
    }
    console_indented(out, 0, sentence);
}

static verdict verdict_of(const change *self) {
    if (change_is_red(self->kind))
        return VERDICT_FAILED;
    return self->after && self->after->verdict == VERDICT_PASSED ? VERDICT_PASSED : VERDICT_SKIPPED;
}

static void add_result(suite_result *suite, const change *from) {
    const test_result *after = from->after;
    test_result *result = suite_add_result(suite, change_test(from)->id);
    result->verdict = verdict_of(from);
    result->cause = g_strdup(from->cause);
    if (after) {
        result->seconds = after->seconds;
        result->replay = result_smallest_replay(after);
    }
    const char *detail = after ? after->text : NULL;
    if (from->kind == CHANGE_NONE && result->verdict == VERDICT_PASSED)
        return;
    g_autofree char *how = change_describe(from);
    result->text = g_strdup_printf("%s (%s)%s%s", change_words[from->kind], how, detail ? "\n" : "",
                                   detail ? detail : "");
}

static suite_result *add_suite(report *made, const comparison *self, const suite_result *from) {
    suite_result *suite = report_add_suite(made, from->name);
    g_autofree char *baseline = comparison_library(self->before);
    suite_add_property(suite, PROPERTY_COMPARED_WITH, baseline);
    for (guint i = 0; i < self->differences->len; i++)
        suite_add_property(suite, "difference", self->differences->pdata[i]);
    for (guint i = 0; i < from->properties->len; i++) {
        const property *each = from->properties->pdata[i];
        suite_add_property(suite, each->name, each->value);
    }
    return suite;
}

report *comparison_as_report(const comparison *self) {
    report *made = report_new();
    const suite_result *from = NULL;
    suite_result *suite = NULL;
    for (guint i = 0; i < self->changes->len; i++) {
        const change *each = self->changes->pdata[i];
        if (!suite || each->suite != from)
            suite = add_suite(made, self, each->suite);
        from = each->suite;
        add_result(suite, each);
    }
    return made;
}
