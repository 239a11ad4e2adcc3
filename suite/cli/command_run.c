#include "commands.h"
#include "console.h"
#include "outputs.h"
#include "run.h"

int command_run(options *given, GError **error) {
    if (!given->junit)
        given->junit = g_strdup("clblast-conform.xml");
    g_autoptr(GPtrArray) tests = plan_tests(&given->chosen, error);
    g_autoptr(target) tested = tests ? command_open_target(given, error) : NULL;
    if (!tested)
        return EXIT_CANNOT;
    run_request request = {tested, &given->chosen, tests,
                           given->target.fast_compile || given->chosen.tier == TIER_QUICK,
                           given->selection_text};
    g_autoptr(report) results = run_prepare(&request);
    if (!outputs_reserve(given, results, error))
        return EXIT_CANNOT;
    run_execute(&request, results, stdout);
    console_summary(stdout, results);
    return outputs_write(given, results, error) ? report_exit_status(results) : EXIT_CANNOT;
}
