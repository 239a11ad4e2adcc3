#include "console_parts.h"

#include "device_table.h"
#include "facts.h"

#include <string.h>

enum { MOST_FINDINGS = 20, MOST_IDS = 4, MOST_WARNINGS = 30 };

/* A passing run's lines; those of them that the verdict, its files and a remark take; and the most
   items of each list. */
enum { BRIEF_LINES = 40, OTHER_LINES = 5, BRIEF_UNTESTED = 5, BRIEF_NOTES = 3, BRIEF_WARNINGS = 4 };

static bool has_fact(const GPtrArray *facts, const property *wanted) {
    FOR_EACH_IN (const property, each, facts)
        if (g_str_equal(each->name, wanted->name) && g_str_equal(each->value, wanted->value))
            return true;
    return false;
}

/* A later device gets only what differs from the one before. */
static void say_heading(GString *out, const report *whole, const suite_result *suite,
                        bool verbose) {
    guint position = 0;
    g_ptr_array_find(whole->suites, suite, &position);
    g_autoptr(GPtrArray) facts = facts_of(whole, suite, verbose),
                         said = position
                                    ? facts_of(whole, whole->suites->pdata[position - 1], verbose)
                                    : NULL;
    FOR_EACH_IN (const property, each, facts)
        if (!said || !has_fact(said, each))
            text_say(out, 0, "%s:%*s%s", each->name, MAX(8 - (int)strlen(each->name), 1), "",
                     each->value);
}

void console_heading(FILE *out, const report *whole, const suite_result *suite, bool verbose) {
    g_autoptr(GString) lines = g_string_new(NULL);
    say_heading(lines, whole, suite, verbose);
    fputs(lines->str, out);
    fflush(out);
}

void console_result(GString *out, const test_result *result) {
    static const char *const labels[] = {"PASS",         "FAIL",    "ERROR",
                                         "KNOWN DEFECT", "SKIPPED", "NOT RUN"};
    text_say(out, 0, "%s %s", labels[result->verdict], result->id);
    if (result->replay)
        text_indented(out, 4, result->replay);
    if (result->text)
        text_indented(out, 4, result->text);
}

typedef struct {
    const suite_result *suite;
    GPtrArray *tests; /* the first speaks for all */
} finding_group;

static void group_free(void *pointer) {
    g_ptr_array_unref(((finding_group *)pointer)->tests);
    g_free(pointer);
}

/* By cause, and by device unless they are all the devices of a database. */
static GPtrArray *findings_of(const report *whole) {
    GPtrArray *groups = g_ptr_array_new_with_free_func(group_free);
    g_autoptr(GHashTable) by_cause = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH_IN (const suite_result, suite, whole->suites) {
        if (!report_is_of_all_devices(whole))
            g_hash_table_remove_all(by_cause);
        FOR_EACH_IN (test_result, test, suite->results) {
            if (test->verdict != VERDICT_FAILED && test->verdict != VERDICT_ERROR)
                continue;
            char *cause = test->cause ? test->cause : test->id;
            finding_group *group = g_hash_table_lookup(by_cause, cause);
            if (!group) {
                group = NEW(finding_group, suite, g_ptr_array_new());
                g_hash_table_insert(by_cause, cause, group);
                g_ptr_array_add(groups, group);
            }
            bool leads = test->smallest && group->suite == suite && group->tests->len &&
                         !((test_result *)group->tests->pdata[0])->smallest;
            g_ptr_array_insert(group->tests, leads ? 0 : -1, test);
        }
    }
    return groups;
}

static void say_findings(GString *out, const report *whole) {
    g_autoptr(GPtrArray) groups = findings_of(whole);
    for (guint i = 0; i < MIN(groups->len, MOST_FINDINGS); i++) {
        const finding_group *group = groups->pdata[i];
        const GPtrArray *tests = group->tests;
        g_string_append_printf(out, "\n%u) ", i + 1);
        if (whole->suites->len > 1)
            text_say(out, 0, "On %s:", group->suite->name);
        console_result(out, tests->pdata[0]);
        if (tests->len == 1)
            continue;
        g_autoptr(GPtrArray) ids = g_ptr_array_new();
        for (guint j = 0; j < tests->len && ids->len <= MOST_IDS; j++)
            names_add_once(ids, ((test_result *)tests->pdata[j])->id);
        g_autoptr(GString) others = g_string_new(ids->len > 1 ? "" : " the same test elsewhere");
        for (guint j = 1; j < ids->len; j++)
            g_string_append_printf(others, " %s", j < MOST_IDS ? (char *)ids->pdata[j] : "...");
        text_say(out, 4, "%u more with this cause:%s", tests->len - 1, others->str);
    }
    if (groups->len > MOST_FINDINGS)
        g_string_append_printf(out, "\nThe report holds %u more findings.\n",
                               groups->len - MOST_FINDINGS);
}

/* The gravest come last, so those are the ones that stay. */
static void say_sentences(GString *out, const char *label, const GPtrArray *sentences, guint most) {
    guint first = sentences->len > most ? sentences->len - most + 1 : 0;
    for (guint i = first; i < sentences->len; i++)
        text_say(out, 0, "%s%s", label, (const char *)sentences->pdata[i]);
    if (first)
        text_say(out, 0, "And %u more such lines, which --verbose shows.", first);
}

static void say_untested(GString *out, const GPtrArray *untested, guint most) {
    g_string_append(out, untested->len ? "\nNot tested:\n" : "");
    guint count = untested->len > most ? most - 1 : untested->len;
    for (guint i = 0; i < count; i++) {
        g_autofree char *line =
            g_strdelimit(g_strdup(((const property *)untested->pdata[i])->value), "\n", ' ');
        text_say(out, 2, "- %s", line);
    }
    if (count < untested->len)
        text_say(out, 2, "- %u more things, which --verbose lists", untested->len - count);
}

static void say_counts(GString *out, const overview *self, bool verbose) {
    const report *now = self->shown->after;
    report_counts total = report_tally(now);
    if (self->shown->before)
        console_compared_runs(out, self->shown);
    else if (!report_is_of(now, COMMAND_WATCH))
        text_say(out, 0,
                 "Result:  %u passed, %u failed, %u crashed or timed out, %u with known defects, "
                 "%u skipped (%u calls judged)",
                 total.of[VERDICT_PASSED], total.of[VERDICT_FAILED], total.of[VERDICT_ERROR],
                 total.of[VERDICT_KNOWN_DEFECT], total.of[VERDICT_SKIPPED], total.cases);
    if ((verbose || self->status == EXIT_RED) && !self->shown->before &&
        !report_is_of_all_devices(now))
        FOR_EACH_IN (const suite_result, suite, now->suites)
            console_binding_counts(out, suite);
}

static guint most_items(console_style style, bool brief, guint in_brief, guint usually) {
    return style.verbose ? G_MAXUINT : brief ? in_brief : usually;
}

static void say_end(GString *out, const overview *self, console_style style, bool brief) {
    say_untested(out, self->untested, most_items(style, brief, BRIEF_UNTESTED, MOST_FINDINGS));
    console_coverage(out, self->shown->after->suites->pdata[0], style.verbose);
    g_string_append_c(out, '\n');
    say_sentences(out, "Note: ", self->notes, most_items(style, brief, BRIEF_NOTES, MOST_WARNINGS));
    say_sentences(out, "", self->warnings, most_items(style, brief, BRIEF_WARNINGS, MOST_WARNINGS));
    say_counts(out, self, style.verbose);
    if (self->next)
        text_say(out, 0, "Next:    %s", self->next);
}

static void say_results(GString *out, const overview *self, bool verbose, unsigned room) {
    const report *now = self->shown->after;
    bool all_devices = report_is_of_all_devices(now);
    FOR_EACH_IN (const suite_result, suite, now->suites) {
        console_speed(out, suite);
        console_watched_calls(out, suite);
    }
    say_findings(out, now);
    FOR_EACH_IN (const suite_result, suite, now->suites)
        if (!all_devices)
            console_binding_grid(out, suite);
    if (all_devices && verbose)
        console_device_table(out, now);
    if (all_devices)
        console_device_groups(out, self, verbose);
    else if (verbose)
        console_defects(out, self);
    else if (!report_is_of(now, COMMAND_WATCH))
        console_defects_in_brief(out, self, room);
}

static void clip(GString *text, unsigned lines) {
    if (text_lines(text) <= lines)
        return;
    const char *end = text->str;
    while (lines-- > 1)
        end = strchr(end, '\n') + 1;
    g_string_append(g_string_truncate(text, (gsize)(end - text->str)),
                    "  ... --verbose has the rest.\n");
}

void console_summary(FILE *out, const overview *self, console_style style) {
    enum { LEAST_ROOM = 8 };
    const report *now = self->shown->after;
    /* The tables of `bench` and `watch` are their answer, however long. */
    bool brief =
        !style.verbose && self->status == EXIT_GREEN && !report_property(now, PROPERTY_COMMAND);
    g_autoptr(GString) heading = g_string_new(NULL), body = g_string_new(NULL),
                       end = g_string_new(NULL);
    for (guint i = 0; i < (report_is_of_all_devices(now) ? 1 : now->suites->len); i++)
        say_heading(heading, now, now->suites->pdata[i], style.verbose);
    say_end(end, self, style, brief);
    unsigned taken = OTHER_LINES + console_progress_lines() + text_lines(heading) + text_lines(end),
             room = brief ? BRIEF_LINES - MIN(taken, BRIEF_LINES - LEAST_ROOM) : G_MAXUINT;
    if (self->shown->before)
        console_changes(body, self, !brief);
    else
        say_results(body, self, style.verbose, room);
    clip(body, room);
    fprintf(out, "%s%s%s", style.with_heading ? heading->str : "", body->str, end->str);
}
