#include "watch.h"

#include "guest.h"
#include "no_calls.h"
#include "watch_report.h"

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
        {"note", table->out_of_thunks ? "a process loaded more than two copies of CLBlast, and "
                                        "calls of the later ones were not seen"
                                      : NULL},
        {"note", table->unread_override ? "the program overrides kernel parameters through the C++ "
                                          "API; replays and recorded cases do not have them"
                                        : NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(properties); i++)
        suite_add_property(suite, properties[i][0], properties[i][1]);
    for (guint i = 0; i < seen->notes->len; i++)
        suite_add_property(suite, "note", seen->notes->pdata[i]);
}

static void add_end(const watched_calls *seen, const char *failure, suite_result *suite) {
    const call_table *table = agents_table(seen->line);
    test_result *result = suite_add_result(suite, WATCH_EXIT_TEST);
    result->verdict = failure ? VERDICT_ERROR : VERDICT_PASSED;
    if (!failure)
        return;
    g_autofree char *last = watched_calls_text(seen, table->latest - 1);
    result->text = g_strdup_printf(
        "The program %s%s.\nIts last call had the shape '%s'", failure,
        table->running ? " while a call of CLBlast was running"
                       : ", outside any call of CLBlast; a kernel may still have been running",
        last);
    result->cause = g_strconcat("the program ", failure, NULL);
}

static void add_no_calls(const watch_request *request, const call_table *table, const char *failure,
                         suite_result *suite) {
    g_autofree char *reason = no_calls_reason(table, request->command[0]);
    test_result *result = suite_add_result(suite, WATCH_EXIT_TEST);
    result->verdict = VERDICT_SKIPPED;
    result->text =
        g_strdup_printf("%s%s%s", reason, failure ? ". The program " : "", failure ? failure : "");
}

report *watch_program(const watch_request *request, char **record, GError **error) {
    g_autoptr(GPtrArray) defects = defects_new();
    g_autoptr(agents) line =
        target_read_defects(request->options, defects, error)
            ? agents_new(request->check_all, request->check_out_of_order, error)
            : NULL;
    g_auto(GStrv) environment = line ? agents_environment(line) : NULL;
    if (!line || !guest_start(request->command, environment, error))
        return NULL;
    g_auto(watched_calls) seen = watched_calls_start(
        line, request->shows_data,
        request->options->timeout > 0 ? request->options->timeout : USUAL_TIMEOUT);
    g_autofree char *failure = NULL;
    while (!guest_has_ended(&failure))
        agents_serve(line, watched_calls_take, &seen);
    agents_stop(line);
    report *results = report_new();
    suite_result *suite = report_add_suite(results, request->command[0]);
    describe(request, &seen, suite);
    if (agents_table(line)->latest) {
        watch_report_calls(&seen, request->options, suite);
        add_end(&seen, failure, suite);
    } else {
        add_no_calls(request, agents_table(line), failure, suite);
    }
    *record = watch_report_record(&seen);
    return results;
}
