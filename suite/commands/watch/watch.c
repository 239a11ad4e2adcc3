#include "watch.h"

#include "as_device.h"
#include "guest.h"
#include "no_calls.h"
#include "processes.h"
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
    const char *const properties[][2] = {
        {PROPERTY_COMMAND, COMMAND_WATCH},
        {"clblast_conform_version", CONFORM_VERSION},
        {PROPERTY_PROGRAM, request->command[0]},
        {"device", *seen->device.name ? seen->device.name : NULL},
        {"platform", *seen->device.platform ? seen->device.platform : NULL},
        {"clblast", library},
        {"clblast_version", version},
        {"note", has_further_shapes(table) ? shapes : NULL},
        {PROPERTY_SHOWS_DATA, request->shows_data ? "yes" : NULL},
        {PROPERTY_UNSEEN,
         table->out_of_thunks ? "calls of a third copy of CLBlast in one process" : NULL},
        {"note", table->unread_override ? "the program overrides kernel parameters through the C++ "
                                          "API; replays and recorded cases do not have them"
                                        : NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(properties); i++)
        suite_add_property(suite, properties[i][0], properties[i][1]);
    for (guint i = 0; i < seen->notes->len; i++)
        suite_add_property(suite, "note", seen->notes->pdata[i]);
}

static bool lives(const GArray *living, GPid process) {
    for (guint i = 0; i < living->len; i++)
        if (g_array_index(living, GPid, i) == process)
            return true;
    return false;
}

/* The shape of a call in which a process ended, or NULL. */
static char *unfinished_call(const watched_calls *seen, const GArray *outliving) {
    const call_table *table = agents_table(seen->line);
    for (size_t i = 0; i < AGENT_CALLS_AT_ONCE; i++) {
        uint64_t entry = table->running[i];
        if (entry && (uint32_t)entry < AGENT_SLOTS + function_count() &&
            !lives(outliving, (GPid)(entry >> 32)))
            return watched_calls_text(seen, (uint32_t)entry);
    }
    return NULL;
}

/* Only its parent learns how such a process ended. */
static bool lost_a_caller(const call_table *table, const GArray *outliving) {
    for (size_t i = 0; i < AGENT_CALLS_AT_ONCE; i++) {
        GPid process = (GPid)table->callers[i];
        if (process && process != guest_process() && !lives(outliving, process))
            return true;
    }
    return false;
}

/* `failure` is how the program ended, or NULL if it ended well. */
static void add_end(const watch_request *request, const watched_calls *seen, const char *failure,
                    const GArray *outliving, suite_result *suite) {
    const call_table *table = agents_table(seen->line);
    test_result *result = watch_report_add_test(suite, WATCH_EXIT_TEST);
    g_autofree char *unfinished = unfinished_call(seen, outliving);
    if (!table->latest && !unfinished) {
        g_autofree char *reason = no_calls_reason(table, request->command[0]),
                        *text =
                            g_strconcat(reason, failure ? ". The program " : NULL, failure, NULL);
        result_settle(result, VERDICT_SKIPPED, text);
    } else if (failure || unfinished) {
        g_autofree char
            *last = unfinished ? g_strdup(unfinished) : watched_calls_text(seen, table->latest - 1),
            *cause = g_strconcat("the program ", failure ? failure : "lost a process inside a call",
                                 NULL),
            *text = g_strdup_printf(
                "The program %s%s.\nIts last call had the shape '%s'",
                failure ? failure : "ended well, but one of its processes ended",
                unfinished ? " while a call of CLBlast was running"
                           : ", outside any call of CLBlast; a kernel may still have been running",
                last);
        result_take(result, (result_finding){.kind = failure_words[FAILURE_CRASH],
                                             .subject = unfinished ? "call" : "exit",
                                             .text = text,
                                             .cause = cause});
    } else {
        result_settle(result, VERDICT_PASSED, NULL);
        if (lost_a_caller(table, outliving))
            suite_add_property(suite, PROPERTY_UNSEEN,
                               "the exit of a child that called CLBlast, which has probably "
                               "crashed or been killed");
    }
}

report *watch_program(const watch_request *request, char **record, GError **error) {
    g_autoptr(GPtrArray) defects = defects_new();
    g_autoptr(agents) line =
        target_read_defects(request->options, defects, error)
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
    g_autofree char *failure = NULL;
    processes children = {0};
    while (!guest_has_ended(&failure)) {
        agents_serve(line, watched_calls_take, &seen);
        processes_look(&children);
    }
    agents_stop(line);

    report *results = report_new();
    suite_result *suite = report_add_suite(results, request->command[0]);
    describe(request, &seen, suite);
    g_autoptr(GArray) outliving = processes_report(&children, suite);
    add_end(request, &seen, failure, outliving, suite);
    watch_report_calls(&seen, request->options, as ? as_device_identity(as) : NULL, suite);
    if (as)
        as_device_describe(as, &seen, suite);
    *record = watch_report_record(&seen);
    return results;
}
