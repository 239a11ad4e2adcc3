#include "comparison_text.h"

#include "binding.h"
#include "change_groups.h"
#include "console.h"
#include "console_devices.h"
#include "device_table.h"
#include "suite_pair.h"
#include "wording.h"

enum { MOST_GROUPS = 20, MOST_IDS = 3, MOST_INACCURATE = 10 };

static void append_worse(GString *text, const comparison *self) {
    unsigned worse = self->counts[CHANGE_REGRESSION],
             lost = self->counts[CHANGE_VANISHED] + self->counts[CHANGE_NOW_SKIPPED];
    if (worse) {
        g_autoptr(GPtrArray) causes = change_groups(self, change_has_kind, CHANGE_REGRESSION);
        g_string_printf(text, "REGRESSED: %u test%s got worse, from %u cause%s", worse,
                        plural(worse), causes->len, plural(causes->len));
    }
    if (lost)
        g_string_append_printf(text, "%s%u test%s no longer ran",
                               worse ? ", and " : "COVERAGE LOST: ", lost, plural(lost));
}

/* What makes the exit status other than 0, though nothing got worse. */
static void append_other_reason(GString *text, const comparison *self) {
    unsigned requested = comparison_failed_on_request(self);
    if (report_property(self->after, PROPERTY_HARMFUL_TUNING))
        g_string_append(text, "FAILED: the tuning makes routines wrong, and should not be used");
    else if (report_property(self->after, PROPERTY_NEWLY_EXPOSED))
        g_string_append(text, "FAILED: the newer database exposes devices to known defects");
    else if (requested)
        g_string_append_printf(text, "FAILED: a defect that --fail-on names showed in %u test%s",
                               requested, plural(requested));
    else if (report_property(self->after, PROPERTY_UNMET))
        g_string_append(text, "INCOMPLETE: something that was asked for by name did not run");
    else if (comparison_lacks_baseline(self))
        g_string_append(text, "INCOMPLETE: the baseline's run did not finish, so run it again");
}

static void append_no_regression(GString *text, const comparison *self) {
    unsigned in_part = 0;
    for (guint i = 0; i < self->changes->len; i++) {
        const change *each = self->changes->pdata[i];
        in_part += each->kind == CHANGE_FIXED && result_is_wrong(each->after);
    }
    g_string_printf(text, "NO REGRESSION: %u fixed", self->counts[CHANGE_FIXED]);
    if (in_part)
        g_string_append_printf(text, " (%u with another failure left)", in_part);
    g_string_append_printf(text, ", %u still failing", self->counts[CHANGE_STILL_FAILING]);
}

char *comparison_verdict(const comparison *self) {
    static const struct {
        change_kind kind;
        const char *phrase;
    } asides[] = {{CHANGE_NEW_FAILURE, "failed with no earlier result"},
                  {CHANGE_LOOKS_SLOWER, "looking slower, which `bench --baseline` can confirm"},
                  {CHANGE_NEWLY_COVERED, "with known defects in newly covered cases"},
                  {CHANGE_INCONCLUSIVE, "inconclusive"}};
    GString *text = g_string_new(NULL);
    append_worse(text, self);
    if (!text->len)
        append_other_reason(text, self);
    if (!text->len)
        append_no_regression(text, self);
    for (size_t i = 0; i < G_N_ELEMENTS(asides); i++)
        if (self->counts[asides[i].kind])
            g_string_append_printf(text, "; %u %s", self->counts[asides[i].kind], asides[i].phrase);
    g_string_append_c(text, '.');
    if (self->by_verdicts)
        g_string_append(text,
                        " The baseline's report does not say which cases ran or how they failed: "
                        "run the baseline again with this release for an exact comparison.");
    return g_string_free(text, false);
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
    const defect_record *record = group->defect ? suite_defect(first->suite, group->defect) : NULL;
    if (record && record->summary && first->kind == CHANGE_NEWLY_COVERED)
        console_paragraph(out, "    ", record->summary);
    if (first->kind > CHANGE_LESS_ACCURATE)
        return;
    print_members(out, group, first->kind >= CHANGE_LOOKS_SLOWER ? MOST_INACCURATE : MOST_IDS);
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

static void print_defects(FILE *out, const comparison *self, bool only_now) {
    const char *title = only_now ? "Known defects that this library has, and the baseline has not:"
                                 : "Known defects that the baseline has, and this library has not:";
    bool names_device = self->after->suites->len > 1;
    for (guint i = 0; i < self->defects->len; i++) {
        const defect_change *each = &g_array_index(self->defects, defect_change, i);
        if (each->only_now != only_now)
            continue;
        if (title)
            fprintf(out, "\n%s\n", title);
        title = NULL;
        g_autofree char *line = g_strdup_printf(
            "%s [%s]%s%s", each->record->summary ? each->record->summary : "", each->record->id,
            names_device ? " on " : "", names_device ? each->suite->name : "");
        console_paragraph(out, "  - ", line);
    }
}

static void print_emit_hint(FILE *out) {
    fputs("\nAdd --emit LANGUAGE (", out);
    FOR_EACH_BINDING (id)
        fprintf(out, "%s%s", id ? ", " : "", bindings[id]->language);
    fputs(") to the replay of a case for a standalone program.\n", out);
}

void comparison_print(FILE *out, const comparison *self) {
    print_defects(out, self, false);
    print_defects(out, self, true);
    /* The gravest come last, where a terminal still shows them. */
    for (change_kind kind = CHANGE_NONE; kind-- > 0;)
        if (!report_is_of_all_devices(self->after) || kind <= CHANGE_NEW_FAILURE)
            print_kind(out, self, kind);
    if (report_is_of_all_devices(self->after))
        console_changed_devices(out, self);
    if (self->counts[CHANGE_REGRESSION])
        print_emit_hint(out);
    else
        fputs("\nNo regressions.\n", out);
    console_warnings(out, self->after);
    g_autofree char *before = comparison_library(self->before),
                    *after = comparison_library(self->after), *sentence = comparison_verdict(self);
    fputc('\n', out);
    bool same = suites_agree_on(self->before->suites->pdata[0], self->after->suites->pdata[0],
                                PROPERTY_CLBLAST_DIGEST);
    console_say(out, 0, "Before:  %s\nNow:     %s%s", before, after,
                same ? " (the same build)" : "");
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

/* Whether the test is a reason for an exit status other than 0. */
static bool fails_comparison(const comparison *whole, const change *self) {
    if (change_is_red(self->kind))
        return true;
    return self->after && verdict_is_red(self->after->verdict) &&
           (result_fails_on_request(self->after, self->suite) ||
            suite_property(self->suite, PROPERTY_HARMFUL_TUNING) ||
            (self->kind == CHANGE_NEW_FAILURE && comparison_lacks_baseline(whole)));
}

static verdict verdict_of(const comparison *whole, const change *self) {
    if (fails_comparison(whole, self))
        return VERDICT_FAILED;
    return self->after && self->after->verdict == VERDICT_PASSED ? VERDICT_PASSED : VERDICT_SKIPPED;
}

static void add_result(suite_result *suite, const comparison *whole, const change *from) {
    const test_result *after = from->after;
    test_result *result = suite_add_result(suite, change_test(from)->id);
    result->verdict = verdict_of(whole, from);
    result->cause = g_strdup(from->cause);
    const test_result *speaker = from->kind == CHANGE_REGRESSION
                                     ? &g_array_index(from->causes, change_cause, 0).evidence
                                     : after;
    if (after) {
        result->seconds = after->seconds;
        result->replay = result_smallest_replay(speaker);
    }
    const char *detail = after ? speaker->text : NULL;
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
        add_result(suite, self, each);
    }
    return made;
}
