#include "console_parts.h"

#include "binding.h"
#include "comparison.h"
#include "device_table.h"
#include "suite_pair.h"
#include "tested_library.h"
#include "wording.h"

enum { MOST_GROUPS = 20, BRIEF_GROUPS = 4, MOST_IDS = 3, MOST_INACCURATE = 10 };

static void print_members(GString *out, const change_group *group, guint most) {
    for (guint i = 0; i < MIN(group->members->len, most); i++) {
        const change *each = group->members->pdata[i];
        g_autofree char *how = change_describe(each);
        text_say(out, 4, "%s (%s)", change_test(each)->id, how);
    }
    if (group->members->len > most)
        text_say(out, 4, "and %u more", group->members->len - most);
}

static void print_group(GString *out, const comparison *self, const change_group *group) {
    const change *first = group->members->pdata[0];
    g_autofree char *title = change_group_title(group),
                    *replay = result_smallest_replay(group->speaker);
    bool names_device = self->after->suites->len > 1 || self->before->suites->len > 1;
    text_say(out, 2, "- %s%s%s", title, names_device ? ", on " : "",
             names_device ? first->suite->name : "");
    const defect_record *record = group->defect ? suite_defect(first->suite, group->defect) : NULL;
    if (record && record->summary && first->kind == CHANGE_NEWLY_COVERED)
        text_paragraph(out, "    ", record->summary);
    bool blamed = comparison_blames(self, first);
    if (first->kind > CHANGE_LESS_ACCURATE && !blamed)
        return;
    print_members(out, group, first->kind >= CHANGE_LOOKS_SLOWER ? MOST_INACCURATE : MOST_IDS);
    if (!blamed || !first->after || !result_is_wrong(first->after))
        return;
    if (replay)
        text_indented(out, 6, replay);
    if (group->speaker->text)
        text_indented(out, 6, group->speaker->text);
}

static void print_kind(GString *out, const comparison *self, change_kind kind, guint most) {
    g_autoptr(GPtrArray) groups = change_groups(self, change_has_kind, (int)kind);
    if (groups->len)
        g_string_append_printf(out, "\n%s (%u):\n", change_titles[kind], self->counts[kind]);
    for (guint i = 0; i < MIN(groups->len, most); i++)
        print_group(out, self, groups->pdata[i]);
    if (groups->len > most)
        g_string_append_printf(out, "  - and %u more causes, which --html shows\n",
                               groups->len - most);
}

static void print_defects(GString *out, const comparison *self, bool only_now) {
    const char *title = only_now ? "Known defects that this library has, and the baseline has not:"
                                 : "Known defects that the baseline has, and this library has not:";
    FOR_EACH (const defect_change, each, self->defects) {
        if (each->only_now != only_now)
            continue;
        if (title)
            g_string_append_printf(out, "\n%s\n", title);
        title = NULL;
        text_paragraph(
            out, "  - ",
            phrase("%s [%s]%s", text_or(each->record->summary, ""), each->record->id,
                   self->after->suites->len > 1 ? phrase(" on %s", each->suite->name) : ""));
    }
}

static void print_emit_hint(GString *out, const report *now) {
    g_autoptr(GPtrArray) languages = g_ptr_array_new();
    FOR_EACH_BINDING (id)
        if (binding_is_on_host(id) == library_is_on_host(suite_library(now->suites->pdata[0]).kind))
            names_add_once(languages, bindings[id]->language);
    g_ptr_array_add(languages, NULL);
    g_string_append_printf(
        out, "\nAdd --emit LANGUAGE (%s) to the replay of a case for a standalone program.\n",
        interned(g_strjoinv(", ", (char **)languages->pdata)));
}

void console_changes(GString *out, const overview *whole, bool verbose) {
    const comparison *self = whole->shown;
    bool all_devices = report_is_of_all_devices(self->after);
    print_defects(out, self, false);
    print_defects(out, self, true);
    /* The gravest come last, where a terminal still shows them. */
    for (change_kind kind = CHANGE_NONE; kind-- > 0;)
        if (all_devices ? change_is_red(kind)
                        : verbose || (kind != CHANGE_STILL_FAILING && kind != CHANGE_APPEARED))
            print_kind(out, self, kind, verbose ? MOST_GROUPS : BRIEF_GROUPS);
    if (all_devices)
        console_changed_devices(out, self);
    if (self->counts[CHANGE_REGRESSION])
        print_emit_hint(out, self->after);
    else if (whole->status == EXIT_GREEN)
        g_string_append(out, "\nNo regressions.\n");
}

void console_compared_runs(GString *out, const comparison *self) {
    g_autofree char *before = comparison_library(self->before),
                    *after = comparison_library(self->after);
    bool same = suites_agree_on(self->before->suites->pdata[0], self->after->suites->pdata[0],
                                PROPERTY_CLBLAST_DIGEST);
    text_say(out, 0, "Before:  %s\nNow:     %s%s", before, after, same ? " (the same build)" : "");
    FOR_EACH_IN (const char, each, self->differences)
        text_say(out, 0, "Mind:    %s", each);
    g_string_append(out, "Tests:  ");
    for (change_kind kind = 0; kind < CHANGE_COUNT; kind++) {
        g_autofree char *word = g_strdelimit(g_strdup(change_words[kind]), "_", ' ');
        if (self->counts[kind] || kind == CHANGE_NONE)
            g_string_append_printf(out, " %s %u%s", word, self->counts[kind],
                                   kind == CHANGE_NONE ? "\n" : ",");
    }
}
