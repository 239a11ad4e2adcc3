#include "baseline.h"
#include "changes.h"
#include "commands.h"
#include "console.h"
#include "covered_run.h"
#include "exploring.h"
#include "exposure.h"
#include "failed_report.h"
#include "interrupt.h"
#include "plan_speed.h"

/* Whether `bench` has calls to time for the same selection. It shares no ids with `run`. */
static bool can_be_timed(selection chosen, const GPtrArray *tests) {
    chosen.tuning_sets = NULL;
    chosen.ids = NULL;
    chosen.shard_count = 0;
    g_autoptr(GPtrArray) timed = plan_speed_tests(&chosen, NULL);
    FOR_EACH_IN (const test, each, tests)
        if (chosen.routines && each->function && each->function->routine->unimplemented)
            return false;
    return timed != NULL;
}

static bool picks_its_tests(const options *given) {
    return given->failed || given->target.asked_defects;
}

static property *command_for_the_rest(const options *given) {
    g_autofree char *words = g_strconcat("run --tier ", tier_words[given->chosen.tier], NULL),
                    *line = options_repeat(
                        given, words, command_run.takes,
                        (const char *[]){"tier", "defect", "failed", "verbose", NULL});
    return property_new(PROPERTY_NEXT_COMMAND,
                        phrase("%s  # did the change break anything else?", line));
}

static property *next_exploration(const options *given) {
    g_autofree char *words = g_strdup_printf("run --seed %u", given->chosen.seed + 1),
                    *line = options_repeat(given, words, command_run.takes,
                                           (const char *[]){"seed", "verbose", NULL}),
                    *whole = g_strconcat(line, "  # other cases", NULL);
    return property_new(PROPERTY_NEXT_COMMAND, whole);
}

/* The next tier; or where there is none, and after a comparison, the speed. */
static property *next_command(const options *given, const GPtrArray *tests) {
    const selection *chosen = &given->chosen;
    if (picks_its_tests(given))
        return command_for_the_rest(given);
    bool deeper = !plan_budget(chosen)->exhaustive && !chosen->cases && !given->baseline;
    bool timed_against = given->baseline && baseline_names_library(given->baseline);
    g_autofree char *words = deeper ? g_strconcat("run --tier ", tier_words[chosen->tier + 1], NULL)
                                    : g_strdup("bench"),
                    *line = options_repeat(
                        given, words, (deeper ? command_run : command_bench).takes,
                        (const char *[]){"tier", "shard", "fast-compile", "verbose",
                                         deeper ? "" : "tuning", deeper ? "" : "test",
                                         timed_against ? NULL : "baseline", NULL}),
                    *whole = g_strconcat(
                        line, deeper ? "  # more cases" : "  # the speed, which was not measured",
                        NULL);
    return property_new(PROPERTY_NEXT_COMMAND,
                        deeper || can_be_timed(*chosen, tests) ? whole : NULL);
}

/* With --as-device the two databases are run and compared instead. */
static bool check_exposure(const options *given, const target *tested, report *results,
                           GError **error) {
    return !given->tuning_since || given->target.tree ||
           exposure_report_new(tested, given->tuning, given->tuning_since, results, error);
}

/* These selections need the target, and may raise the tier. */
static picks *pick_tests(options *given, const report *earlier, target *tested, GError **error) {
    picks *picked = earlier ? failed_report_pick(earlier, given, tested, error)
                            : picks_of_defects(tested, &given->chosen, given->tier, error);
    if (given->target.timeout <= 0)
        tested->timeout = command_timeout(given);
    return picked;
}

static bool check_changed(const options *given, const baseline *old, GError **error) {
    if (given->changed && given->coverage)
        return fail(error, "--coverage counts what runs, and so does not go with --changed");
    return !given->changed ||
           (old && given->baseline && !old->results && old->of == BINDING_REFERENCE) ||
           fail(error, "--changed needs another CLBlast as --baseline: a library, a build folder "
                       "or an install prefix");
}

/* Only the candidate's devices get probes, so a baseline is not counted. */
static coverage *open_coverage(const options *given, target *tested, GError **error) {
    g_autoptr(coverage) opened = coverage_open(given->source, error);
    bool works = opened && covered_run_begin(opened, tested, error);
    g_prefix_error(error, "--coverage: ");
    return works ? g_steal_pointer(&opened) : NULL;
}

static int run(options *given, GError **error) {
    g_autoptr(report) earlier = given->failed ? failed_report_adopt(given, error) : NULL;
    g_autoptr(GPtrArray) tests = picks_its_tests(given) ? NULL : plan_tests(&given->chosen, error);
    bool compares = given->baseline || given->target.older_tree;
    g_autoptr(baseline) old = !*error && compares ? baseline_open(given, error) : NULL;
    g_autoptr(target) tested =
        *error || !check_changed(given, old, error) ? NULL : command_open_target(given, error);
    g_autoptr(picks) picked = tested && !tests ? pick_tests(given, earlier, tested, error) : NULL;
    if (picked)
        tests = g_ptr_array_ref(picked->tests);
    if (tests && tests->len == 0)
        g_clear_pointer(&old, baseline_free);
    if (!tested || !tests || (old && !baseline_load(old, given, tested, tests, error)))
        return EXIT_CANNOT;
    g_autoptr(coverage) covered = given->coverage ? open_coverage(given, tested, error) : NULL;
    if (given->coverage && !covered)
        return EXIT_CANNOT;
    g_autoptr(GPtrArray) properties = g_ptr_array_new_with_free_func((GDestroyNotify)property_free);
    if (picked)
        FOR_EACH_IN (const property, each, picked->properties)
            g_ptr_array_add(properties, property_new(each->name, each->value));
    g_ptr_array_add(properties,
                    given->explore ? next_exploration(given) : next_command(given, tests));
    run_request request = command_request(
        given,
        given->chosen.all_devices
            ? (given->target.on_host ? &measurement_kernel_sets : &measurement_sweep)
        : given->explore ? &measurement_exploring
                         : &measurement_judging,
        tested, tests, properties);
    request.notes_listed_output = true;
    request.fast_compile |= plan_budget(&given->chosen)->fast_compile && !given->cases && !earlier;
    request.picked = picked;
    g_autoptr(report) results = run_prepare(&request);
    if ((old && !baseline_narrow(old, given, results, error)) ||
        !check_exposure(given, tested, results, error) ||
        !outputs_reserve(given->outputs, results, error))
        return EXIT_CANNOT;
    g_autoptr(outcome_store) store = request.context =
        request.how == &measurement_sweep ? command_open_progress(given, results, error) : NULL;
    g_autoptr(GPtrArray) same =
        given->changed && old && !*error ? changes_survey(&request, old->library, error) : NULL;
    request.same = same;
    if (*error || (old && !baseline_run(old, &request, error)))
        return EXIT_CANNOT;
    if (!run_execute(&request, results, error))
        return EXIT_CANNOT;
    if (covered)
        outputs_take_tracefile(given->outputs, covered_run_end(covered, results));
    if (store && !covered && interrupt_requested())
        puts("\nThe same command goes on from here.");
    g_autofree char *record = given->record ? exploring_record(results) : NULL;
    int status = command_conclude(given, old ? old->results : NULL, results, false, record, error);
    command_close_progress(given, store, *error != NULL);
    return status;
}

const command command_run = {
    .name = "run",
    .function = run,
    .takes = TAKES_LIBRARY | TAKES_SELECTION | TAKES_BINDING | TAKES_TARGET | TAKES_AS_DEVICE |
             TAKES_FAIL_ON | TAKES_BASELINE | TAKES_JUNIT | TAKES_HTML | TAKES_VERBOSE | TAKES_RUN,
    .summary = "Run the tests, print a verdict and write a JUnit report.",
    .examples = {{"run", "Is this machine's CLBlast sound?"},
                 {"run --device gpu", "The same, but fail if OpenCL offers no GPU."},
                 {"run --tier standard --clblast build/ --junit report.xml",
                  "Test a library that you built, as CI would."},
                 {"run --routine gemm,isamax --group numeric",
                  "Check the results of two routines."},
                 {"run --library /usr/lib/x86_64-linux-gnu/libopenblas.so.0",
                  "Is another BLAS sound?"},
                 {"run --as-device 'RTX 4090'",
                  "Is it right with the parameters of a GPU that is not here?"},
                 {"run --clblast candidate/ --baseline release/ --html changes.html",
                  "What does the candidate break that worked in the release?"},
                 {"run --defect zero-beta-reads-output --clblast build/",
                  "Is this known defect fixed, in every kernel and precision?"}},
};
