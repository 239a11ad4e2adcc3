#include "commands.h"

#include "console.h"
#include "emulation.h"
#include "interrupt.h"
#include "provenance.h"
#include "replay_command.h"

const command *const commands[] = {&command_run,        &command_bench,   &command_watch,
                                   &command_workaround, &command_list,    &command_devices,
                                   &command_doctor,     &command_defects, &command_replay,
                                   &command_compare,    &command_merge,   NULL};

double command_timeout(const options *given) {
    enum { WITHOUT_A_DRIVER = 10 };
    return given->target.on_host ? WITHOUT_A_DRIVER : plan_budget(&given->chosen)->timeout;
}

target *command_open_target(const options *given, GError **error) {
    bool machine_at_fault = false;
    g_autoptr(target) opened =
        target_open(&given->target, command_timeout(given), &machine_at_fault, error);
    if (!opened && machine_at_fault)
        command_doctor_explain(given, error);
    return opened && (!given->target.as_devices || emulation_choose(opened, NULL, error))
               ? g_steal_pointer(&opened)
               : NULL;
}

run_request command_request(const options *given, const measurement *how, const target *tested,
                            const GPtrArray *tests, GPtrArray *properties) {
    bool on_host = given->target.on_host;
    g_autofree char *defects =
        options_repeat(given, "defects", command_defects.takes,
                       (const char *[]){"no-known-defects", "jobs", "fast-compile", "tuning",
                                        "device", "as-device", on_host ? "library" : NULL, NULL});
    g_autoptr(GString) explains = g_string_new(defects);
    /* A binding alone can have chosen a host library. */
    replay_append_option(explains, "--library",
                         on_host ? text_or(tested->library, tested->library_name) : NULL);
    replay_append_option(explains, "--device",
                         given->target.devices ? run_device_at(tested, 0)->id : NULL);
    replay_append_option(explains, "--as-device",
                         given->target.as_devices && tested->emulated->len == 1
                             ? run_emulated_at(tested, 0)->title
                             : NULL);
    g_ptr_array_add(properties, property_new(PROPERTY_DEFECTS_COMMAND, explains->str));
    g_ptr_array_add(properties, property_new("selection", given->selection_text));
    return (run_request){.how = how,
                         .tested = tested,
                         .chosen = &given->chosen,
                         .tests = tests,
                         .fast_compile = given->target.fast_compile,
                         .properties = properties,
                         .workaround = interned(options_repeat(
                             given, "workaround", command_workaround.takes,
                             (const char *[]){"baseline", "emit", "jobs", "verbose", "device",
                                              "no-known-defects", "as-device", NULL})),
                         .out = stdout,
                         .verbose = given->verbose};
}

/* A saved outcome runs no kernel, so --coverage neither resumes nor saves. */
static char *progress_path(const options *given) {
    return given->coverage ? NULL : outputs_beside_report(given->outputs, ".progress");
}

outcome_store *command_open_progress(const options *given, const report *planned, GError **error) {
    g_autofree char *path = progress_path(given),
                    *circumstances = provenance_circumstances(planned->suites->pdata[0]);
    outcome_store *store = outcome_store_open(path, circumstances, error);
    outputs_guard_as_report(given->outputs, store ? path : NULL);
    if (store && outcome_store_size(store))
        console_say(stdout, 0, "Resuming: %s holds the outcomes of %u cases.", path,
                    outcome_store_size(store));
    return store;
}

void command_close_progress(const options *given, outcome_store *store, bool unwritten) {
    if (!store || unwritten || interrupt_requested())
        return;
    g_autofree char *path = progress_path(given);
    outcome_store_finish(store);
    outputs_guard_as_report(given->outputs, path);
}

int command_conclude(const options *given, const report *before, const report *results,
                     bool with_heading, const char *record, GError **error) {
    g_autoptr(overview) shown = overview_new(before, results);
    /* After a run, the report is the candidate's own, so that it can be the next baseline. */
    g_autoptr(report) changes =
        before && given->operands && given->junit ? comparison_as_report(shown->shown) : NULL;
    output_content content = {changes ? changes : results, shown, record};
    console_summary(stdout, shown,
                    (console_style){.verbose = given->verbose, .with_heading = with_heading});
    outputs_announce(given->outputs, content);
    console_say(stdout, 0, "\n%s", shown->verdict);
    return outputs_write(given->outputs, content, error) ? shown->status : EXIT_CANNOT;
}
