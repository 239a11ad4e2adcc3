#include "watch.h"

#include "as_device.h"
#include "processes.h"
#include "program_end.h"
#include "refusals.h"
#include "watch_report.h"
#include "wording.h"

enum { USUAL_TIMEOUT = 180 };

static bool has_further_shapes(const call_table *table) {
    for (size_t i = AGENT_SLOTS; i < G_N_ELEMENTS(table->slots); i++)
        if (table->slots[i].calls)
            return true;
    return false;
}

static void describe(const watch_request *request, const watched_calls *seen, suite_result *suite) {
    const call_table *table = agents_table(seen->line);
    const char *library =
        table->latest
            ? table->libraries
                  .paths[MIN(table->slots[table->latest - 1].first.library, AGENT_FILES - 1)]
            : NULL;
    g_autofree char *version = request->options->clblast_version
                                   ? g_strdup(request->options->clblast_version)
                               : library ? target_version_in_name(library)
                                         : NULL,
                    *shapes =
                        g_strdup_printf("the program made calls of more than %d shapes; the others "
                                        "are counted and sampled by function, and are not recorded",
                                        AGENT_MOST_SHAPES);
    const seen_device *used = *seen->device.name ? &seen->device : &table->host_device;
    const char *const properties[][2] = {
        {PROPERTY_COMMAND, COMMAND_WATCH},
        {"clblast_conform_version", CONFORM_VERSION},
        {PROPERTY_PROGRAM, request->command[0]},
        {"device", *used->name ? used->name : NULL},
        {"platform", *used->platform ? used->platform : NULL},
        {"clblast", library},
        {"clblast_version", version},
        {"note", has_further_shapes(table) ? shapes : NULL},
        {PROPERTY_SHOWS_DATA, request->shows_data ? "yes" : NULL},
        {PROPERTY_UNSEEN,
         table->out_of_thunks ? "calls of a third copy of CLBlast in one process" : NULL},
        {"note", table->unread_override
                     ? "the program overrides kernel parameters through a C++ "
                       "API that is not libstdc++'s; replays and recorded cases do not have them"
                     : NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(properties); i++)
        suite_add_property(suite, properties[i][0], properties[i][1]);
    for (guint i = 0; i < seen->notes->len; i++)
        suite_add_property(suite, "note", seen->notes->pdata[i]);
}

report *watch_program(const watch_request *request, char **record, GError **error) {
    g_autoptr(GPtrArray) defects = defects_new();
    g_autoptr(agents) line =
        target_read_defects(request->options, LIBRARY_CLBLAST, defects, error)
            ? agents_new(request->check_all, request->check_out_of_order, error)
            : NULL;
    g_autoptr(as_device) as =
        line && request->options->as_devices
            ? as_device_new(request->options, request->command[0], agents_table(line), error)
            : NULL;
    if (!line || (request->options->as_devices && !as))
        return NULL;
    g_auto(GStrv) environment = agents_environment(line);
    g_autofree char *program = g_find_program_in_path(request->command[0]);
    if (!program)
        fail_with(error, "cannot start %s: there is no such program", request->command[0]);
    if (!program || !request->prepare(request->context, error) ||
        !guest_start(request->command, environment, error))
        return NULL;
    g_auto(watched_calls) seen = watched_calls_start(
        line, request->shows_data,
        request->options->timeout > 0 ? request->options->timeout : USUAL_TIMEOUT);
    guest_end end = {0};
    processes children = {0};
    while (!guest_has_ended(&end)) {
        agents_serve(line, watched_calls_take, &seen);
        processes_look(&children);
    }
    agents_stop(line);

    report *results = report_new();
    suite_result *suite = report_add_suite(results, request->command[0]);
    describe(request, &seen, suite);
    g_autoptr(GArray) outliving = processes_report(&children, suite);
    g_autoptr(follow_up) follower = follow_up_new(
        request->options, as ? as_device_identity(as) : NULL, agents_table(line), suite);
    program_end_report(request->command[0], &end, outliving, &seen, follower, suite);
    watch_report_calls(&seen, follower, suite);
    refusals_report(&seen, suite);
    if (as)
        as_device_describe(as, &seen, suite);
    *record = watch_report_record(&seen);
    return results;
}
