#include "commands.h"
#include "console.h"
#include "run.h"

static void print_suite(const suite_result *suite) {
    g_autofree char *heading =
        g_strdup_printf("On %s, with %s:", suite->name, suite_property(suite, "clblast"));
    console_indented(stdout, 0, heading);
    for (guint i = 0; i < suite->results->len; i++)
        console_result(stdout, suite->results->pdata[i]);
}

static int replay(options *given, GError **error) {
    blas_case call;
    g_autoptr(GPtrArray) tests = plan_replay(given->operands[0], &given->chosen, &call, error);
    g_autoptr(target) tested = tests ? command_open_target(given, error) : NULL;
    if (!tested)
        return EXIT_CANNOT;
    run_request request = {tested, &given->chosen, tests, given->target.fast_compile};
    g_autoptr(report) results = run_prepare(&request);
    run_execute(&request, results, NULL);
    for (guint i = 0; i < results->suites->len; i++)
        print_suite(results->suites->pdata[i]);
    return report_exit_status(results);
}

const command command_replay = {
    .name = "replay",
    .function = replay,
    .takes = TAKES_BINDING | TAKES_TARGET,
    .summary = "Run one case, or the one test with that id, and print all that was found.",
    .operands = "'CASE'",
    .least_operands = 1,
    .most_operands = 1,
    .examples = {{"replay 'isamax n=3 x_offset=2 x_inc=2'", "One call, by both bindings."}},
};
