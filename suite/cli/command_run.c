#include "commands.h"
#include "console.h"
#include "outputs.h"
#include "run.h"

static int run(options *given, GError **error) {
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

const command command_run = {
    .name = "run",
    .function = run,
    .takes = TAKES_SELECTION | TAKES_BINDING | TAKES_TARGET | TAKES_JUNIT,
    .summary = "Run the tests, print a verdict and write a JUnit report.",
    .examples = {{"run", "Is this machine's CLBlast sound?"},
                 {"run --device gpu", "The same, but fail if OpenCL offers no GPU."},
                 {"run --tier standard --clblast build/ --junit report.xml",
                  "Test a library that you built, as CI would."},
                 {"run --routine gemm,isamax --group numeric",
                  "Check the results of two routines."}},
};
