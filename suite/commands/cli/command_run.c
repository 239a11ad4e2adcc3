#include "baseline.h"
#include "commands.h"
#include "comparison_text.h"
#include "console.h"
#include "exposure.h"
#include "outputs.h"
#include "run.h"
#include "text_file.h"

static int conclude(const options *given, const report *results, GError **error) {
    console_summary(stdout, results);
    return outputs_write(given, results, error) ? report_exit_status(results) : EXIT_CANNOT;
}

/* The JUnit file is the candidate's own report, so that it can be the next baseline. */
static int conclude_against(const options *given, const report *before, const report *results,
                            GError **error) {
    g_autoptr(comparison) changes = comparison_new(before, results);
    puts("\nSpeed was not compared. `clblast-conform bench --baseline LIBRARY` does that.");
    comparison_print(stdout, changes);
    return outputs_write_changes(given, results, changes, error) ? comparison_exit_status(changes)
                                                                 : EXIT_CANNOT;
}

static outcome_store *open_progress(const options *given, GError **error) {
    g_autofree char *path =
        text_file_is_stream(given->junit) ? NULL : g_strconcat(given->junit, ".progress", NULL);
    outcome_store *store = outcome_store_open(path, error);
    if (store && outcome_store_size(store))
        console_say(stdout, 0, "Resuming: %s holds the outcomes of %u cases.", path,
                    outcome_store_size(store));
    return store;
}

/* With --as-device the two databases are run and compared instead. */
static bool check_exposure(const options *given, const target *tested, report *results,
                           GError **error) {
    return !given->tuning_since || given->target.tree ||
           exposure_report_new(tested, given->tuning, given->tuning_since, results, error);
}

static int run(options *given, GError **error) {
    /* The JUnit file may replace the baseline, which is read first. The page may not. */
    if (!outputs_check(&(options){.html = given->html}, (const char *[]){given->baseline, NULL},
                       error))
        return EXIT_CANNOT;
    if (!given->junit)
        given->junit = g_strdup(OUTPUTS_OF_RUN);
    g_autoptr(GPtrArray) tests = plan_tests(&given->chosen, error);
    bool compares = given->baseline || given->target.older_tree;
    g_autoptr(baseline) old = tests && compares ? baseline_open(given, error) : NULL;
    if (!tests || (compares && !old) || !outputs_retire(given, tests, error))
        return EXIT_CANNOT;
    g_autoptr(target) tested = command_open_target(given, error);
    if (!tested || (old && !baseline_load(old, given, tested, error)))
        return EXIT_CANNOT;
    run_request request = {.tested = tested,
                           .chosen = &given->chosen,
                           .tests = tests,
                           .fast_compile =
                               given->target.fast_compile ||
                               (plan_budget(&given->chosen)->fast_compile && !given->cases),
                           .selection_text = given->selection_text};
    g_autoptr(report) results = run_prepare(&request);
    if ((old && !baseline_narrow(old, results, error)) ||
        !check_exposure(given, tested, results, error) || !outputs_reserve(given, results, error))
        return EXIT_CANNOT;
    g_autoptr(outcome_store) store = request.store =
        given->chosen.all_devices ? open_progress(given, error) : NULL;
    if ((given->chosen.all_devices && !store) || (old && !baseline_run(old, &request, error)))
        return EXIT_CANNOT;
    run_execute(&request, results, stdout);
    if (report_exit_status(results) != EXIT_GREEN && !target_check_caches(tested, error))
        return EXIT_CANNOT;
    if (store && !report_tally(results).of[VERDICT_NOT_RUN])
        outcome_store_finish(store);
    else if (store)
        puts("\nThe same command goes on from here.");
    return old ? conclude_against(given, old->results, results, error)
               : conclude(given, results, error);
}

const command command_run = {
    .name = "run",
    .function = run,
    .takes = TAKES_SELECTION | TAKES_BINDING | TAKES_TARGET | TAKES_AS_DEVICE | TAKES_FAIL_ON |
             TAKES_BASELINE | TAKES_JUNIT | TAKES_HTML,
    .summary = "Run the tests, print a verdict and write a JUnit report.",
    .examples = {{"run", "Is this machine's CLBlast sound?"},
                 {"run --device gpu", "The same, but fail if OpenCL offers no GPU."},
                 {"run --tier standard --clblast build/ --junit report.xml",
                  "Test a library that you built, as CI would."},
                 {"run --routine gemm,isamax --group numeric",
                  "Check the results of two routines."},
                 {"run --as-device 'RTX 4090'",
                  "Is it right with the parameters of a GPU that is not here?"},
                 {"run --clblast candidate/ --baseline release/ --html changes.html",
                  "What does the candidate break that worked in the release?"}},
};
