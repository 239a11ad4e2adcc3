#include "baseline.h"
#include "commands.h"
#include "comparison_text.h"
#include "console.h"
#include "outputs.h"
#include "run.h"

static int conclude(const options *given, const report *results, GError **error) {
    console_summary(stdout, results);
    return outputs_write(given, results, error) ? report_exit_status(results) : EXIT_CANNOT;
}

/* The JUnit file is the candidate's own report, so that it can be the next baseline. */
static int conclude_against(const options *given, const report *before, const report *results,
                            GError **error) {
    g_autoptr(comparison) changes = comparison_new(before, results);
    comparison_print(stdout, changes);
    return outputs_write_changes(given, results, changes, error) ? comparison_exit_status(changes)
                                                                 : EXIT_CANNOT;
}

static int run(options *given, GError **error) {
    /* The JUnit file may replace the baseline, which is read first. The page may not. */
    if (!outputs_check(&(options){.html = given->html}, (const char *[]){given->baseline, NULL},
                       error))
        return EXIT_CANNOT;
    if (!given->junit)
        given->junit = g_strdup(OUTPUTS_OF_RUN);
    g_autoptr(GPtrArray) tests = plan_tests(&given->chosen, error);
    g_autoptr(baseline) old = tests && given->baseline ? baseline_open(given, error) : NULL;
    if (!tests || (given->baseline && !old) || !outputs_retire(given, tests, error))
        return EXIT_CANNOT;
    g_autoptr(target) tested = command_open_target(given, error);
    if (!tested || (old && !baseline_load(old, given, error)))
        return EXIT_CANNOT;
    run_request request = {.tested = tested,
                           .chosen = &given->chosen,
                           .tests = tests,
                           .fast_compile =
                               given->target.fast_compile || given->chosen.tier == TIER_QUICK,
                           .selection_text = given->selection_text};
    g_autoptr(report) results = run_prepare(&request);
    if ((old && !baseline_narrow(old, results, error)) || !outputs_reserve(given, results, error) ||
        (old && !baseline_run(old, &request, error)))
        return EXIT_CANNOT;
    run_execute(&request, results, stdout);
    return old ? conclude_against(given, old->results, results, error)
               : conclude(given, results, error);
}

const command command_run = {
    .name = "run",
    .function = run,
    .takes = TAKES_SELECTION | TAKES_BINDING | TAKES_TARGET | TAKES_FAIL_ON | TAKES_BASELINE |
             TAKES_JUNIT | TAKES_HTML,
    .summary = "Run the tests, print a verdict and write a JUnit report.",
    .examples = {{"run", "Is this machine's CLBlast sound?"},
                 {"run --device gpu", "The same, but fail if OpenCL offers no GPU."},
                 {"run --tier standard --clblast build/ --junit report.xml",
                  "Test a library that you built, as CI would."},
                 {"run --routine gemm,isamax --group numeric",
                  "Check the results of two routines."},
                 {"run --clblast candidate/ --baseline release/ --html changes.html",
                  "What does the candidate break that worked in the release?"}},
};
