#include "commands.h"
#include "console.h"
#include "emit.h"
#include "tested_library.h"

static int print_results(const report *results) {
    g_autoptr(overview) shown = overview_new(NULL, results);
    g_autoptr(GString) text = g_string_new(NULL);
    FOR_EACH_IN (const suite_result, suite, results->suites) {
        text_say(text, 0, "On %s, with %s:", suite->name, suite_library(suite).file);
        FOR_EACH_IN (const test_result, each, suite->results)
            console_result(text, each);
    }
    FOR_EACH_IN (const char, note, shown->notes)
        text_say(text, 0, "Note: %s", note);
    if (report_property(results, PROPERTY_EMULATION) || shown->status == EXIT_CANNOT)
        FOR_EACH_IN (const char, warning, shown->warnings)
            text_indented(text, 0, warning);
    if (report_property(results, PROPERTY_INTERRUPTED))
        text_indented(text, 0, shown->verdict);
    fputs(text->str, stdout);
    return shown->status;
}

static bool emit_case(const options *given, const blas_case *call, GError **error) {
    if (!given->target.as_devices && !given->target.on_host)
        return emit_program(given, call, NULL, error);
    if (given->target.as_devices && given->target.as_devices[1])
        return fail(error, "--emit takes one --as-device");
    g_autoptr(target) tested = command_open_target(given, error);
    g_autoptr(device_run) run =
        tested ? device_run_new(tested, tested->devices->pdata[0], run_emulated_at(tested, 0),
                                TIER_QUICK, call->seed, true)
               : NULL;
    return run && emit_program(given, call, run, error);
}

static int emit(const options *given, const test *which, GError **error) {
    if (which->only_case)
        return emit_case(given, which->only_case, error) ? EXIT_GREEN : EXIT_CANNOT;
    fail_with(error,
              "--emit needs one case, and %s is a whole test; `replay` without --emit "
              "prints the case that fails, if the test has cases",
              which->id);
    return EXIT_CANNOT;
}

static int replay(options *given, GError **error) {
    blas_case call;
    g_autoptr(GPtrArray) tests = plan_replay(given->operands[0], &given->chosen, &call, error);
    if (tests && given->emit)
        return emit(given, tests->pdata[0], error);
    g_autoptr(target) tested = tests ? command_open_target(given, error) : NULL;
    if (!tested)
        return EXIT_CANNOT;
    run_request request = {.how = &measurement_judging,
                           .tested = tested,
                           .chosen = &given->chosen,
                           .tests = tests,
                           .fast_compile = given->target.fast_compile,
                           .notes_listed_output = true};
    g_autoptr(report) results = run_prepare(&request);
    return run_execute(&request, results, error) ? print_results(results) : EXIT_CANNOT;
}

const command command_replay = {
    .name = "replay",
    .function = replay,
    .takes =
        TAKES_LIBRARY | TAKES_BINDING | TAKES_TARGET | TAKES_AS_DEVICE | TAKES_FAIL_ON | TAKES_EMIT,
    .summary = "Run one case, or the one test with that id, and print all that was found.",
    .operands = "'CASE'",
    .least_operands = 1,
    .most_operands = 1,
    .examples = {{"replay 'isamax n=3 x_offset=2 x_inc=2'", "One call, by every binding."},
                 {"replay 'isamax n=3 x_offset=2 x_inc=2' --emit c > bug.c",
                  "The same call as a program for a bug report."}},
};
