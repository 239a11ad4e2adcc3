#include "commands.h"
#include "console.h"
#include "defect_entry.h"
#include "emulation.h"
#include "facts.h"
#include "interrupt.h"
#include "kernel_sets.h"
#include "remedies.h"

static const struct {
    const char *title;
    exposure here;
    int severity; /* or -1 for any */
} sections[] = {
    {"Wrong answers that ordinary calls can get on this device:", EXPOSURE_POSSIBLE,
     SEVERITY_ORDINARY},
    {"Edge cases that can go wrong on this device:", EXPOSURE_POSSIBLE, SEVERITY_EDGE},
    {"Minor defects that can show on this device:", EXPOSURE_POSSIBLE, SEVERITY_MINOR},
    {"Wrong answers to ordinary calls:", EXPOSURE_UNKNOWN, SEVERITY_ORDINARY},
    {"Edge cases:", EXPOSURE_UNKNOWN, SEVERITY_EDGE},
    {"Minor defects:", EXPOSURE_UNKNOWN, SEVERITY_MINOR},
    {"These cannot happen with this device's parameters and precisions:", EXPOSURE_IMPOSSIBLE, -1},
    {"These belong to other releases or drivers:", EXPOSURE_ELSEWHERE, -1},
};

static void print_target(const device_run *run) {
    const target *tested = run->tested;
    const char *parameters =
        tested->options->on_host
            ? kernel_sets_in_use(tested, run->settings.as_device)
            : facts_parameters_text(run->parameter_source, run->settings.as_device != NULL);
    console_say(stdout, 0, "%s %s",
                tested->options->on_host ? "Host:   " : "Device: ", run->settings.device->name);
    if (run->settings.as_device)
        console_say(stdout, 0, "As:      %s", run->settings.as_device->title);
    console_say(stdout, 0, "%s: %s, %s", tested->kind->title,
                tested->version ? tested->version : "unknown version", tested->library_name);
    if (parameters)
        console_paragraph(stdout, "Kernels: ", parameters);
}

static void print_list(const device_run *run, const GPtrArray *defects) {
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++) {
        bool titled = false;
        for (guint j = 0; j < defects->len; j++) {
            const defect *each = defects->pdata[j];
            if (defect_exposure(run, each) != sections[i].here ||
                (sections[i].severity >= 0 && (int)each->severity != sections[i].severity))
                continue;
            if (!titled)
                printf("\n%s\n", sections[i].title);
            titled = true;
            g_autofree char *line = defect_describe(each);
            console_paragraph(stdout, "  - ", line);
            g_autofree char *advice = remedies_untried_advice(each);
            if (advice && sections[i].severity >= 0)
                console_paragraph(stdout, "    Workaround: ", advice);
        }
    }
    puts("\nNothing was run for this list. `clblast-conform defects ID` explains one defect and "
         "tries it.");
}

static void print_json(target *tested, const device_run *run, const GPtrArray *defects,
                       const defect *named) {
    json_t *entries = json_array();
    for (guint i = 0; i < defects->len; i++) {
        if (named && defects->pdata[i] != named)
            continue;
        json_t *entry = defect_entry_json(run, defects->pdata[i]);
        if (named)
            defect_entry_add_trial(entry, tested, run, named);
        json_array_append_new(entries, entry);
    }
    bool on_host = run && run->settings.device->on_host;
    g_autofree char *name = run && !on_host ? report_printable(run->settings.device->name) : NULL;
    g_autoptr(json_t) whole =
        json_pack("{si ss? ss? ss? so}", "format", 1, "device", name, "clblast_version",
                  run && !on_host ? run->tested->version : NULL, "parameters",
                  run ? run->parameter_source : NULL, "defects", entries);
    if (on_host)
        json_object_update_new(whole,
                               json_pack("{ss ss? ss?}", "library", tested->kind->title,
                                         "library_version", tested->version, "kernel_set",
                                         kernel_sets_in_use(tested, run->settings.as_device)));
    json_dumpf(whole, stdout, JSON_INDENT(2));
    putchar('\n');
}

static int show(const options *given, target *tested, const device_run *run,
                const GPtrArray *defects, GError **error) {
    const defect *named = given->operands ? defects_find(defects, given->operands[0], error) : NULL;
    if (given->operands && !named)
        return EXIT_CANNOT;
    if (given->json) {
        print_json(tested, run, defects, named);
    } else if (named) {
        defect_entry_print(stdout, tested, run, named);
    } else {
        if (run)
            print_target(run);
        print_list(run, defects);
    }
    return interrupt_requested() ? EXIT_RED : EXIT_GREEN;
}

/* The list is of use on a machine without OpenCL too, unless the user named what is missing. */
static int show_without_target(const options *given, GError *cause, GError **error) {
    g_autoptr(GPtrArray) defects = defects_new();
    g_autofree char *note = g_strdup_printf(
        "clblast-conform: cannot tell which defects affect this machine: %s", cause->message);
    console_indented(stderr, 0, note);
    return target_read_defects(&given->target, LIBRARY_CLBLAST, defects, error)
               ? show(given, NULL, NULL, defects, error)
               : EXIT_CANNOT;
}

static int list_defects(options *given, GError **error) {
    const target_options *asked = &given->target;
    if (asked->no_known_defects) {
        fail_with(error, "defects does not take --no-known-defects");
        return EXIT_CANNOT;
    }
    options_allow_every_binding(given);
    g_autoptr(GError) cause = NULL;
    bool machine_at_fault = false;
    g_autoptr(target) tested =
        target_open(asked, command_timeout(given), &machine_at_fault, &cause);
    g_auto(GStrv) named = target_binding_inputs(asked);
    if (!tested && machine_at_fault && !asked->clblast && !asked->devices && !asked->as_devices &&
        !*named)
        return show_without_target(given, cause, error);
    if (!tested || tested->devices->len > 1 || (asked->as_devices && asked->as_devices[1])) {
        fail_with(error, "%s",
                  tested ? "defects takes one --device, and one --as-device" : cause->message);
        return EXIT_CANNOT;
    }
    if (asked->as_devices && !emulation_choose(tested, NULL, error))
        return EXIT_CANNOT;
    g_autoptr(device_run) run = device_run_new(tested, tested->devices->pdata[0],
                                               tested->emulated ? tested->emulated->pdata[0] : NULL,
                                               TIER_QUICK, CASE_DEFAULT_SEED, true);
    return show(given, tested, run, tested->defects, error);
}

const command command_defects = {
    .name = "defects",
    .function = list_defects,
    .takes = TAKES_LIBRARY | TAKES_TARGET | TAKES_AS_DEVICE | TAKES_JSON,
    .summary = "List the known defects and whether each can happen here, or explain and try one.",
    .operands = "[ID]",
    .most_operands = 1,
    .examples =
        {{"defects", "Which known defects can touch me on this device?"},
         {"defects zero-beta-reads-output",
          "Its trigger, releases and workaround, and a report with a program for upstream."}},
};
