#include "console.h"

#include "binding_results.h"
#include "console_bindings.h"
#include "console_defects.h"
#include "console_devices.h"
#include "console_speed.h"
#include "device_table.h"
#include "files.h"
#include "names.h"
#include "report_notes.h"
#include "watch_summary.h"
#include "wording.h"

#include <string.h>

enum { MOST_FINDINGS = 20, MOST_IDS = 4, MOST_RED_LINES = 100, LINE_WIDTH = 100 };

void console_indented(FILE *out, int indent, const char *text) {
    g_autofree char *clean = report_printable(text);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(clean), "\n", -1);
    for (char **line = lines; *line; line++)
        fprintf(out, "%*s%s\n", **line ? indent : 0, "", *line);
}

void console_say(FILE *out, int indent, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    console_indented(out, indent, text);
}

void console_paragraph(FILE *out, const char *lead, const char *text) {
    g_autofree char *clean = report_printable(text);
    g_auto(GStrv) words = names_split(clean, " \n\t");
    int indent = (int)strlen(lead);
    glong column = indent;
    fputs(lead, out);
    for (char **word = words; *word; word++) {
        glong width = g_utf8_strlen(*word, -1);
        if (word > words && column + 1 + width > LINE_WIDTH) {
            fprintf(out, "\n%*s", indent, "");
            column = indent;
        } else if (word > words) {
            fputc(' ', out);
            column++;
        }
        fputs(*word, out);
        column += width;
    }
    fputc('\n', out);
}

/* Prints each property of that name after a label. */
static void say_properties(FILE *out, const suite_result *suite, const char *name,
                           const char *label) {
    for (guint i = 0; i < suite->properties->len; i++) {
        const property *each = suite->properties->pdata[i];
        if (strcmp(each->name, name) == 0)
            console_say(out, 0, "%s%s", label, each->value);
    }
}

void console_heading(FILE *out, const suite_result *suite) {
    console_say(out, 0, "Device:  %s (%s, %s, driver %s)",
                suite_property_or(suite, "device", suite->name),
                suite_property_or(suite, "device_type", "?"),
                suite_property_or(suite, "platform", "?"), suite_property_or(suite, "driver", "?"));
    if (!suite_property(suite, PROPERTY_ALL_DEVICES))
        say_properties(out, suite, PROPERTY_AS_DEVICE, "As:      ");
    say_properties(out, suite, PROPERTY_DATABASE, "With the database of ");
    console_say(out, 0, "CLBlast: %s, %s",
                suite_property_or(suite, "clblast_version", "unknown version"),
                suite_property_or(suite, "clblast", "?"));
    const char *parameters = suite_parameters_text(suite);
    if (parameters)
        console_paragraph(out, "Kernels: ", parameters);
    console_bindings(out, suite);
    bool fast = strcmp(suite_property_or(suite, "fast_compile", "no"), "yes") == 0;
    g_autofree char *baseline = suite_baseline_text(suite);
    if (baseline)
        console_say(out, 0, "Against: %s", baseline);
    const char *tier = suite_property(suite, "tier");
    console_say(out, 0, "Tests:   %u%s%s%s, seed %s%s", suite->results->len, tier ? " of the " : "",
                tier ? tier : "", tier ? " tier" : "", suite_property_or(suite, "seed", "?"),
                fast ? ", kernels not fully optimised (--fast-compile)" : "");
    say_properties(out, suite, "shard", "Shard:   ");
    say_properties(out, suite, "build_options", "CLBLAST_BUILD_OPTIONS: ");
    fflush(out);
}

void console_progress_step(console_progress *self, const test_result *result) {
    bool terminal = files_is_terminal(self->out);
    self->done++;
    if (verdict_is_red(result->verdict) && self->red++ < MOST_RED_LINES)
        fprintf(self->out, "%s%s %s\n", terminal ? "\r\033[K" : "",
                result->verdict == VERDICT_FAILED ? "FAIL " : "ERROR", result->id);
    gint64 now = g_get_monotonic_time(),
           pause = terminal ? G_USEC_PER_SEC / 10 : 15 * G_USEC_PER_SEC;
    if (!self->last_shown)
        self->last_shown = now;
    if (now - self->last_shown >= pause) {
        self->last_shown = now;
        fprintf(self->out, terminal ? "\r\033[K[%u/%u] %u red  %.50s" : "[%u/%u] %u red, at %s\n",
                self->done, self->total, self->red, result->id);
    }
    fflush(self->out);
}

void console_progress_end(console_progress *self) {
    if (files_is_terminal(self->out))
        fputs("\r\033[K", self->out);
}

void console_result(FILE *out, const test_result *result) {
    static const char *const labels[] = {"PASS",         "FAIL",    "ERROR",
                                         "KNOWN DEFECT", "SKIPPED", "NOT RUN"};
    console_say(out, 0, "%s %s", labels[result->verdict], result->id);
    if (result->replay)
        console_indented(out, 4, result->replay);
    if (result->text)
        console_indented(out, 4, result->text);
}

/* The results for which `key` is not NULL, in arrays that share a key, in order of appearance. */
static GPtrArray *grouped(const suite_result *suite,
                          const char *(*key)(const test_result *, const suite_result *)) {
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) by_key = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < suite->results->len; i++) {
        test_result *result = suite->results->pdata[i];
        const char *name = key(result, suite);
        if (!name)
            continue;
        GPtrArray *group = g_hash_table_lookup(by_key, name);
        if (!group) {
            group = g_ptr_array_new();
            g_hash_table_insert(by_key, (char *)name, group);
            g_ptr_array_add(groups, group);
        }
        /* A test whose case was shrunk speaks for its group. */
        bool leads = result->smallest && group->len && !((test_result *)group->pdata[0])->smallest;
        g_ptr_array_insert(group, leads ? 0 : -1, result);
    }
    return groups;
}

static const char *failure_cause(const test_result *result,
                                 const suite_result *suite G_GNUC_UNUSED) {
    if (result->verdict != VERDICT_FAILED && result->verdict != VERDICT_ERROR)
        return NULL;
    return result->cause ? result->cause : result->id;
}

/* A binding that was not there has its own line in the heading. */
static const char *skip_reason(const test_result *result, const suite_result *suite) {
    return result->verdict == VERDICT_SKIPPED && !result_lacks_binding(result, suite) ? result->text
                                                                                      : NULL;
}

static void say_findings(FILE *out, const suite_result *suite) {
    g_autoptr(GPtrArray) groups = grouped(suite, failure_cause);
    for (guint i = 0; i < MIN(groups->len, MOST_FINDINGS); i++) {
        const GPtrArray *group = groups->pdata[i];
        fprintf(out, "\n%u) ", i + 1);
        console_result(out, group->pdata[0]);
        if (group->len == 1)
            continue;
        fprintf(out, "    %u more with this cause:", group->len - 1);
        for (guint j = 1; j < MIN(group->len, MOST_IDS); j++)
            fprintf(out, " %s", ((test_result *)group->pdata[j])->id);
        fputs(group->len > MOST_IDS ? " ...\n" : "\n", out);
    }
    if (groups->len > MOST_FINDINGS)
        fprintf(out, "\nThe report holds %u more findings.\n", groups->len - MOST_FINDINGS);
}

static void say_list(FILE *out, const suite_result *suite, const char *name, const char *title) {
    if (suite_property(suite, name))
        fprintf(out, "\n%s\n", title);
    say_properties(out, suite, name, "  - ");
}

static void say_skips(FILE *out, const suite_result *suite) {
    g_autoptr(GPtrArray) groups = grouped(suite, skip_reason);
    if (groups->len)
        fputs("\nSkipped:\n", out);
    for (guint i = 0; i < MIN(groups->len, MOST_FINDINGS); i++) {
        const GPtrArray *group = groups->pdata[i];
        console_say(out, 2, "- %u test%s: %s", group->len, plural(group->len),
                    skip_reason(group->pdata[0], suite));
    }
}

void console_warnings(FILE *out, const report *self) {
    g_autoptr(GPtrArray) warnings = report_warnings(self);
    if (warnings->len)
        fputc('\n', out);
    for (guint i = 0; i < warnings->len; i++)
        console_indented(out, 0, warnings->pdata[i]);
}

void console_counts(FILE *out, report_counts total) {
    fprintf(out,
            "Result:  %u passed, %u failed, %u crashed or timed out, %u with known defects, %u "
            "skipped (%u calls judged)\n",
            total.of[VERDICT_PASSED], total.of[VERDICT_FAILED], total.of[VERDICT_ERROR],
            total.of[VERDICT_KNOWN_DEFECT], total.of[VERDICT_SKIPPED], total.cases);
}

static void say_suites(FILE *out, const report *self) {
    for (guint i = 0; i < self->suites->len; i++) {
        const suite_result *suite = self->suites->pdata[i];
        if (self->suites->len > 1)
            console_say(out, 0, "\n== %s ==", suite->name);
        console_speed(out, suite);
        say_findings(out, suite);
        console_binding_grid(out, suite);
        console_defects(out, suite);
        say_list(out, suite, "note", "Notes:");
        say_skips(out, suite);
        fputc('\n', out);
        console_heading(out, suite);
        console_counts(out, suite_tally(suite));
        console_binding_counts(out, suite);
    }
}

static void say_watched(FILE *out, const suite_result *suite) {
    console_watched_calls(out, suite);
    say_findings(out, suite);
    say_list(out, suite, "note", "Notes:");
    fputc('\n', out);
    console_watched_heading(out, suite);
}

void console_summary(FILE *out, const report *self) {
    if (report_is_of(self, COMMAND_WATCH))
        say_watched(out, self->suites->pdata[0]);
    else if (report_is_of_all_devices(self))
        console_devices(out, self);
    else
        say_suites(out, self);
    console_warnings(out, self);
    fputc('\n', out);
    g_autofree char *sentence = report_verdict(self, "above");
    console_indented(out, 0, sentence);
}
