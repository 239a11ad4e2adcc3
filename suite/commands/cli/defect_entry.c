#include "defect_entry.h"

#include "affected_devices.h"
#include "console.h"
#include "emit.h"
#include "kernel_sets.h"
#include "remedies.h"
#include "replay_command.h"

#include <string.h>

static const struct {
    const char *word, *sentence;
} exposures[] = {
    [EXPOSURE_POSSIBLE] = {"can_happen", "It can happen with this library on this device."},
    [EXPOSURE_UNKNOWN] = {"unknown", "Not known, for lack of a library or a device."},
    [EXPOSURE_IMPOSSIBLE] = {"cannot_happen",
                             "It cannot happen with this device's parameters and precisions."},
    [EXPOSURE_ELSEWHERE] = {"not_affected", "This library and driver do not have it."},
};

exposure defect_exposure(const device_run *run, const defect *known) {
    const defect_record *record = run ? device_run_record(run, known) : NULL;
    return !run                 ? EXPOSURE_UNKNOWN
           : !record            ? EXPOSURE_ELSEWHERE
           : record->impossible ? EXPOSURE_IMPOSSIBLE
                                : EXPOSURE_POSSIBLE;
}

static json_t *list_of(GStrv items) {
    json_t *list = json_array();
    for (char **item = items; item && *item; item++)
        json_array_append_new(list, json_string(*item));
    return list;
}

json_t *defect_entry_json(const device_run *run, const defect *known) {
    defect_record *record = remedies_new_record(known);
    json_t *kinds = json_array();
    for (failure_kind kind = 0; kind < FAILURE_KIND_COUNT; kind++)
        if (known->failures & 1U << kind)
            json_array_append_new(kinds, json_string(failure_words[kind]));
    json_t *entry = json_pack(
        "{ss ss ss ss ss? ss? ss? ss? ss? ss? so so so ss? so ss? ss? ss? ss?}", "id", known->id,
        "summary", known->summary, "severity", severity_words[known->severity], "here",
        exposures[defect_exposure(run, known)].word, "product", record->product, "since",
        record->since, "fixed", record->fixed, "workaround", known->workaround, "cause",
        known->cause, "upstream", known->upstream, "routines", list_of(known->routines), "tests",
        list_of(known->tests), "devices", list_of(known->devices), "when", known->when_text,
        "failure", kinds, "example", known->example, "system", known->system, "prediction",
        prediction_rows[known->prediction].meaning, "cure",
        known->cure ? known->cure->meaning : NULL);
    json_object_set_new(entry, "without_remedy", json_boolean(record->without_remedy));
    defect_record_free(record);
    return entry;
}

static char *releases_text(const defect *known) {
    defect_record *record = defect_new_record(known);
    g_autofree char *fix = defect_record_fix_text(record),
                    *devices = known->devices ? g_strjoinv(" or ", known->devices) : NULL;
    GString *text = g_string_new(NULL);
    if (record->since)
        g_string_append_printf(text, "Since %s %s. ", record->product, record->since);
    if (known->system)
        g_string_append_printf(text, "On %c%s only. ", g_ascii_toupper(*known->system),
                               known->system + 1);
    if (devices)
        g_string_append_printf(text,
                               binding_is_on_host(defect_binding(known))
                                   ? "With the kernel set %s. "
                                   : "On devices and drivers that match %s. ",
                               devices);
    defect_record_free(record);
    return g_strchomp(g_string_free(g_string_append(text, fix ? fix : ""), false));
}

static char *trigger_text(const defect *known) {
    g_autofree char *called = g_strjoinv(", ", known->routines ? known->routines : known->tests);
    return g_strdup_printf("%s %s%s%s%s", known->routines ? "A call of" : "The tests",
                           known->routines && g_str_equal(called, "*") ? "any routine" : called,
                           known->when_text ? ", when `" : "",
                           known->when_text ? known->when_text : "", known->when_text ? "`" : "");
}

static char *trial_text(const defect_trial *tried) {
    const emulated_device *as = tried->run->settings.as_device;
    const char *with = tried->test              ? phrase("the test %s", tried->test)
                       : !tried->own_parameters ? "the parameters that it sets"
                       : as                     ? phrase("the parameters of %s", as->title)
                                                : "this device's own parameters";
    const char *found = tried->found ? tried->found : "it was interrupted";
    g_autofree char *line = g_strndup(found, strcspn(found, "\n"));
    return tried->shown       ? g_strdup_printf("Seen here just now, with %s: %s", with, line)
           : !tried->case_ran ? g_strdup_printf("The case did not run here: %s", line)
           : tried->found     ? g_strdup_printf("The case fails here in another way: %s", line)
                              : g_strdup_printf("The case passes here, with %s.", with);
}

static const char *example_of(const defect *known, const defect_trial *tried) {
    return text_or(tried->text, text_or(tried->test, known->example));
}

static const char *language_of(const defect *known) {
    return bindings[defect_binding(known)]->language;
}

/* NULL if there is no case, or none that a program can express. A program sees no leak, and
   does not judge what is printed. */
static char *program_of(const defect *known, const defect_trial *tried) {
    const device_run *run = tried->run;
    blas_case call;
    return known->failures & ~(1U << FAILURE_LEAK | 1U << FAILURE_OUTPUT) && tried->text &&
                   case_parse(tried->text, &call, NULL)
               ? emit_text(defect_binding(known), run ? run->settings.device->id : "0:0", &call,
                           run, NULL)
               : NULL;
}

static void append_environment(GString *text, const defect_trial *tried) {
    const device_run *run = tried->run;
    const target *tested = run->tested;
    const device *where = run->settings.device;
    g_string_append_printf(text, "\n### Environment\n\n- %s: %s\n", tested->kind->title,
                           tested->version ? tested->version : "unknown version");
    FOR_EACH_BINDING (id)
        if (tested->bindings[id].version &&
            binding_first(binding_of_product(bindings[id]->product_key)) == id)
            g_string_append_printf(text, "- %s: %s\n", bindings[id]->product,
                                   tested->bindings[id].version);
    const char *set = kernel_sets_in_use(tested, run->settings.as_device);
    if (where->on_host) {
        g_string_append_printf(text, "- Processor: %s%s%s\n", where->name,
                               set ? ", with the kernel set " : "", text_or(set, ""));
        return;
    }
    g_string_append_printf(text, "- Device: %s (%s, driver %s)\n", where->name,
                           where->platform_name, where->driver);
    if (run->settings.as_device)
        g_string_append_printf(text, "- With the parameters and code paths of: %s\n",
                               run->settings.as_device->title);
    blas_case call;
    if (!tried->own_parameters || !tried->text || !case_parse(tried->text, &call, NULL))
        return;
    g_autoptr(GPtrArray) sets = device_parameters_for(run->parameters, call.function);
    for (guint i = 0; i < sets->len; i++)
        g_string_append_printf(text, "- Parameters: `%s`\n", tuning_set_text(sets->pdata[i]));
}

/* In Markdown. Outside text stands in indented blocks, where nothing in it can end them. */
static char *upstream_report(const defect *known, const defect_trial *tried, const char *program) {
    g_autofree char *trigger = trigger_text(known), *releases = releases_text(known);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "## %s\n\nTrigger: %s\n\nReleases: %s\n", known->summary, trigger,
                    releases);
    if (known->cause)
        g_string_append_printf(text, "\nLikely cause: %s\n", known->cause);
    if (known->upstream)
        g_string_append_printf(text, "\nSee also %s\n", known->upstream);
    if (tried->run)
        append_environment(text, tried);
    if (tried->shown) {
        g_autoptr(GString) found = g_string_new(tried->found);
        g_string_replace(found, "\n", "\n    ", 0);
        g_string_append_printf(text, "\n### What happens\n\n    %s\n", found->str);
    }
    if (example_of(known, tried)) {
        const emulated_device *as = tried->run ? tried->run->settings.as_device : NULL;
        g_string_append_printf(text, "\n### To reproduce\n\n    clblast-conform replay '%s'",
                               example_of(known, tried));
        if (tried->run && tried->run->settings.device->on_host) {
            replay_append_option(text, "--library", tried->run->tested->library);
            replay_append_option(text, "--binding", known->binding ? known->binding->name : NULL);
        }
        replay_append_option(text, "--as-device", as ? as->title : NULL);
        g_string_append_c(text, '\n');
    }
    if (program)
        g_string_append_printf(text, "\nOr without clblast-conform:\n\n```%s\n%s```\n",
                               language_of(known), program);
    return g_string_free(text, false);
}

void defect_entry_add_trial(json_t *entry, target *tested, const device_run *run,
                            const defect *known) {
    g_auto(defect_trial) tried = defect_trial_make(tested, known, stderr);
    g_autofree char *program = program_of(known, &tried),
                    *whole = upstream_report(known, &tried, program),
                    *valid = report_printable(whole),
                    *found = tried.found ? report_printable(tried.found) : NULL,
                    *failure = tried.record->remedy_failure
                                   ? report_printable(tried.record->remedy_failure)
                                   : NULL;
    g_autoptr(json_t) more = json_pack(
        "{so? ss? so ss? ss? ss ss? ss? ss?}", "affected_devices", affected_devices(run, known),
        "case", tried.text, "shown", tried.ran ? json_boolean(tried.shown) : json_null(), "found",
        found, "program", program, "report", valid, "remedy", tried.record->remedy, "remedy_cases",
        tried.record->remedy_cases, "remedy_failure", failure);
    json_object_update(entry, more);
    const emulated_device *as = tried.shown ? tried.run->settings.as_device : NULL;
    g_autofree char *answer = tried.answer ? report_printable(tried.answer) : NULL;
    json_object_update_new(entry, json_pack("{ss? ss? ss?}", "test", tried.test, "shown_as",
                                            as ? as->title : NULL, "verdict", answer));
}

void defect_entry_print(FILE *out, target *tested, const device_run *run, const defect *known) {
    g_auto(defect_trial) tried = defect_trial_make(tested, known, stderr);
    g_autofree char *heading = g_strdup_printf("%s: %s", known->id, known->summary),
                    *trigger = trigger_text(known), *releases = releases_text(known),
                    *advice = defect_record_advice(tried.record),
                    *outcome_text = run && (tried.text || tried.shown) ? trial_text(&tried) : NULL,
                    *program = program_of(known, &tried),
                    *whole = upstream_report(known, &tried, program);
    const char *const rows[][2] = {
        {"Here:       ", exposures[defect_exposure(run, known)].sentence},
        {"Trigger:    ", trigger},
        {"Releases:   ", releases},
        {"Workaround: ", advice},
        {"Withheld:   ", tried.record->remedy ? tried.record->remedy_failure : NULL},
        {"Cause:      ", known->cause},
        {"Result:     ", prediction_rows[known->prediction].meaning},
        {"Gone with:  ", known->cure ? known->cure->meaning : NULL},
        {"Upstream:   ", known->upstream},
        {"Example:    ", example_of(known, &tried)},
        {"Tried:      ", outcome_text},
        {"Its tests:  ", tried.answer},
    };
    console_paragraph(out, "", heading);
    fputc('\n', out);
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        if (rows[i][1])
            console_paragraph(out, rows[i][0], rows[i][1]);
    affected_devices_print(out, run, known);
    fputs("\nA report to paste into an issue follows.\n\n", out);
    console_indented(out, 0, whole);
}
