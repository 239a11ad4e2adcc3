#include "diagnosis.h"

#include "channel.h"
#include "files.h"
#include "machine.h"

#include <string.h>

enum { TITLE_WIDTH = 15, JSON_FORMAT_VERSION = 1 };

static void replace(char **text, const char *before, const char *secret, const char *after,
                    const char *replacement) {
    if (!secret || !*secret || g_str_equal(secret, "/"))
        return;
    g_autofree char *escaped = g_regex_escape_string(secret, -1),
                    *pattern = g_strconcat(before, escaped, after, NULL), *old = *text;
    *text = text_substitute(old, pattern, replacement);
}

char *diagnosis_mask(const char *text) {
    g_autofree char *home = g_canonicalize_filename(g_get_home_dir(), "/"),
                    *real_home = files_real_path(home), *masked = g_strdup(text);
    const char *homes[] = {home, real_home, machine_user_home()};
    for (size_t i = 0; i < G_N_ELEMENTS(homes); i++) {
        /* A shell expands ~ only outside quotes. */
        replace(&masked, "'", homes[i], "/", "~/'");
        replace(&masked, "(?<![\\w.-])", homes[i], "(?![\\w-])", "~");
    }
    const char *names[] = {machine_user_name(), g_getenv("USER"), g_getenv("LOGNAME")};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        replace(&masked, "(?<![A-Za-z0-9<$])", names[i], "(?![A-Za-z0-9>])", "<user>");
    return report_printable(masked);
}

static const char *masked(const char *text) {
    return interned(text ? diagnosis_mask(text) : NULL);
}

static void append_hanging(GString *text, const char *label, const char *body) {
    g_auto(GStrv) lines = g_strsplit(body, "\n", -1);
    for (char **line = lines; *line; line++)
        g_string_append_printf(text, "%-*s%s\n", (int)strlen(label), line == lines ? label : "",
                               *line);
}

static void append_fault(GString *text, const fault *found) {
    append_hanging(text, "  Seen:  ", masked(found->seen));
    append_hanging(text, "  Cause: ", masked(found->cause));
    append_hanging(text, "  Fix:   ", masked(found->fix));
    if (found->tried)
        append_hanging(text, "  Tried: ", masked(found->tried));
}

static const char *status_of(const stage_report *stage) {
    return stage->faults->len ? "fault" : stage->not_run ? "not run" : "ok";
}

char *diagnosis_faults_text(const diagnosis *self) {
    GString *text = g_string_new(NULL);
    unsigned number = 0;
    FOR_EACH_IN (const stage_report, stage, self->stages) {
        FOR_EACH (const fault, found, stage->faults) {
            g_string_append_printf(text, "\n%u) %s [%s]\n", ++number, stage->title, found->id);
            append_fault(text, found);
        }
    }
    return g_string_free(text, false);
}

static const char *facts_of(const stage_report *stage) {
    g_autoptr(GString) text = g_string_new(stage->not_run);
    for (guint i = 0; i < stage->facts->len; i++)
        text_join(text, "\n", "%s", (char *)stage->facts->pdata[i]);
    if (stage->caveat)
        text_join(text, "\n", "%s", stage->caveat);
    return masked(text->str);
}

static const char *sound_verdict(const diagnosis *self) {
    g_autoptr(GPtrArray) unexamined = g_ptr_array_new();
    g_autoptr(GString) text = g_string_new("No fault found.");
    FOR_EACH_IN (const stage_report, stage, self->stages) {
        if (stage->not_run)
            g_ptr_array_add(unexamined, (char *)stage->title);
        if (stage->caveat)
            text_join(text, " ", "%s", stage->caveat);
    }
    if (unexamined->len)
        text_join(text, " ", "Not examined: %s.", phrase_list(unexamined));
    return masked(text->str);
}

char *diagnosis_text(const diagnosis *self) {
    GString *text = g_string_new(NULL);
    FOR_EACH_IN (const stage_report, stage, self->stages) {
        const char *status = stage->faults->len ? "FAULT" : status_of(stage);
        if (*facts_of(stage))
            append_hanging(text, phrase("%-8s%-*s", status, TITLE_WIDTH, stage->title),
                           facts_of(stage));
        else
            g_string_append_printf(text, "%-8s%s\n", status, stage->title);
    }
    g_autofree char *faults = diagnosis_faults_text(self);
    unsigned count = diagnosis_fault_count(self);
    g_string_append_printf(text, "%s\n%s\n", faults,
                           count ? phrase("%u %s found.", count, count == 1 ? "fault" : "faults")
                                 : sound_verdict(self));
    return g_string_free(text, false);
}

static json_t *stage_to_json(const stage_report *stage) {
    json_t *facts = json_array(), *faults = json_array();
    for (guint i = 0; i < stage->facts->len; i++)
        json_array_append_new(facts, json_string(masked(stage->facts->pdata[i])));
    FOR_EACH (const fault, found, stage->faults)
        json_array_append_new(faults,
                              json_pack("{ss ss ss ss ss*}", "id", found->id, "seen",
                                        masked(found->seen), "cause", masked(found->cause), "fix",
                                        masked(found->fix), "tried", masked(found->tried)));
    return json_pack("{ss ss ss* ss* so so}", "id", stage->id, "status", status_of(stage), "reason",
                     masked(stage->not_run), "caveat", masked(stage->caveat), "facts", facts,
                     "findings", faults);
}

char *diagnosis_json(const diagnosis *self) {
    json_t *stages = json_array();
    for (guint i = 0; i < self->stages->len; i++)
        json_array_append_new(stages, stage_to_json(self->stages->pdata[i]));
    g_autoptr(json_t) whole = json_pack("{si si so}", "format", JSON_FORMAT_VERSION, "faults",
                                        (int)diagnosis_fault_count(self), "stages", stages);
    g_autofree char *text = json_dumps(whole, JSON_INDENT(2));
    return g_strconcat(text, "\n", NULL);
}

report *diagnosis_report(const diagnosis *self) {
    report *results = report_new();
    suite_result *suite = report_add_suite(results, "doctor");
    FOR_EACH_IN (const stage_report, stage, self->stages) {
        GString *text = g_string_new(NULL);
        FOR_EACH (const fault, found, stage->faults) {
            g_string_append_printf(text, "[%s]\n", found->id);
            append_fault(text, found);
        }
        test_result *result = suite_add_result(suite, phrase("doctor.%s", stage->id));
        result->verdict = stage->faults->len ? VERDICT_FAILED
                          : stage->not_run   ? VERDICT_SKIPPED
                                             : VERDICT_PASSED;
        result->seconds = stage->seconds;
        result->text = g_string_free(g_string_append(text, facts_of(stage)), false);
    }
    return results;
}
