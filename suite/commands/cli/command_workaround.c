#include "baseline.h"
#include "commands.h"
#include "console.h"
#include "file_comment.h"
#include "interrupt.h"
#include "source_file.h"

static bool check_options(const options *given, GError **error) {
    if (!given->emit)
        return fail(error, "workaround needs --emit c, --emit java or --emit python");
    if (given->target.no_known_defects)
        return fail(error, "workaround does not take --no-known-defects");
    if (given->baseline && given->target.as_devices)
        return fail(error, "--baseline and --as-device exclude each other here: speed can be "
                           "measured only on the device itself");
    return baseline_check_library(given->baseline, error);
}

static int write_file(const options *given, const source_dialect *dialect, const workaround *found,
                      GError **error) {
    g_autoptr(GString) changes = g_string_new("\n");
    file_comment_changes(found, changes);
    fputs(changes->str, stdout);
    g_auto(device_rows) table = device_rows_of(found->changes, found->request.tested->database);
    g_autofree char *comment = file_comment(found, dialect->through),
                    *source = source_file(dialect, comment, &table);
    suite_sort_results(found->suite);
    return command_conclude(given, NULL, found->results, false, source, error);
}

static int make_workaround(options *given, GError **error) {
    const source_dialect *dialect =
        check_options(given, error) ? source_dialect_named(given->emit, error) : NULL;
    if (!dialect || !outputs_print_record(given->outputs, error))
        return EXIT_CANNOT;
    given->target.bindings = 1U << BINDING_REFERENCE;
    g_autoptr(baseline) old = given->baseline ? baseline_open(given, error) : NULL;
    g_autoptr(target) tested = old || !given->baseline ? command_open_target(given, error) : NULL;
    g_autoptr(GPtrArray) unplanned = g_ptr_array_new();
    if (!tested || (old && !baseline_load(old, given, tested, unplanned, error)))
        return EXIT_CANNOT;
    if (tested->devices->len > 1) {
        fail_with(error, "workaround takes one --device");
        return EXIT_CANNOT;
    }
    g_autoptr(GPtrArray) properties = g_ptr_array_new_with_free_func((GDestroyNotify)property_free);
    run_request request = command_request(given, NULL, tested, NULL, properties);
    request.fast_compile |= tested->emulated != NULL;
    g_autoptr(workaround) found = workaround_new(&request, dialect->precisions, error);
    if (!found)
        return EXIT_CANNOT;
    console_heading(stdout, found->results, found->suite, given->verbose);
    g_autoptr(outcome_store) store = found->store =
        given->chosen.all_devices ? command_open_progress(given, found->results, error) : NULL;
    if ((given->chosen.all_devices && !store) || !workaround_cure(found, error) ||
        (old && !workaround_restore(found, old->library, error)))
        return EXIT_CANNOT;
    if (store && given->junit && interrupt_requested())
        puts("\nThe same command goes on from here.");
    int status = write_file(given, dialect, found, error);
    command_close_progress(given, store, *error != NULL);
    return status;
}

const command command_workaround = {
    .name = "workaround",
    .function = make_workaround,
    .takes = TAKES_WORKAROUND | TAKES_TARGET | TAKES_AS_DEVICE | TAKES_JUNIT | TAKES_VERBOSE,
    .summary = "Print a source file that gives a device kernel parameters with which it is right.",
    .examples = {{"workaround --emit c > workarounds.c", "Cure this machine's device."},
                 {"workaround --as-device 'RTX 4090' --emit java > CLBlastWorkarounds.java",
                  "Cure a customer's GPU that is not here."},
                 {"workaround --as-device all --cases calls.txt --emit python > workarounds.py",
                  "Cure every device, for the routines of my application."},
                 {"workaround --clblast new/ --baseline old/ --emit c > workarounds.c",
                  "Also bring back the speed that the update lost."}},
};
