#include "baseline.h"
#include "bench.h"
#include "commands.h"
#include "plan_speed.h"

#include <string.h>

static bool read_limits(const options *given, bench_request *request, GError **error) {
    g_autofree char *percentage =
        given->threshold ? g_strndup(given->threshold, strcspn(given->threshold, "%")) : NULL;
    if (!options_read_amount("threshold", percentage, "a percentage such as 20",
                             &request->threshold, error) ||
        !options_read_amount("time-limit", given->time_limit, "a number of seconds such as 5",
                             &request->time_limit, error))
        return false;
    if (given->threshold && !given->baseline && !given->tuning)
        return fail(error,
                    "--threshold needs --baseline or --tuning, to have something to compare with");
    request->threshold = given->threshold ? request->threshold : USUAL_THRESHOLD;
    request->time_limit = given->time_limit ? request->time_limit : USUAL_TIME_LIMIT;
    return !given->target.fast_compile ||
           fail(error,
                "bench does not take --fast-compile: it times kernels as applications get them");
}

static int bench(options *given, GError **error) {
    bench_request request = {0};
    if (!read_limits(given, &request, error) || !baseline_check_library(given->baseline, error))
        return EXIT_CANNOT;
    if (!given->target.on_host)
        given->target.named_bindings = given->target.bindings = 1U << BINDING_REFERENCE;
    g_autoptr(GPtrArray) tests = plan_speed_tests(&given->chosen, error);
    g_autoptr(baseline) old = tests && given->baseline ? baseline_open(given, error) : NULL;
    if (!tests || (given->baseline && !old))
        return EXIT_CANNOT;
    g_autoptr(target) tested = command_open_target(given, error);
    /* A host library may have the Fortran names alone. */
    if (tested && tested->reference != binding_first(given->chosen.bindings)) {
        given->chosen.bindings = 1U << tested->reference;
        g_ptr_array_unref(tests);
        tests = plan_speed_tests(&given->chosen, error);
    }
    if (!tested || !tests || (old && !baseline_load(old, given, tested, tests, error)))
        return EXIT_CANNOT;
    g_autofree char *repeating =
        options_repeat(given, "bench", command_bench.takes,
                       (const char *[]){"device", "test", "routine", "shard", NULL});
    request.command = repeating;
    request.baseline = old ? old->library : given->tuning ? tested : NULL;
    g_autoptr(GPtrArray) properties = g_ptr_array_new_with_free_func((GDestroyNotify)property_free);
    if (request.baseline) {
        g_ptr_array_add(properties,
                        property_new(PROPERTY_BASELINE, request.baseline->library_name));
        g_ptr_array_add(properties, property_new("baseline_version", request.baseline->version));
        g_ptr_array_add(properties,
                        property_new("baseline_title",
                                     given->target.on_host ? request.baseline->kind->title : NULL));
        g_ptr_array_add(properties, property_new(PROPERTY_TUNING, given->tuning ? "yes" : NULL));
    }
    run_request run = command_request(given, &measurement_timing, tested, tests, properties);
    run.context = &request;
    g_autoptr(report) results = run_prepare(&run);
    return outputs_reserve(given->outputs, results, error) && run_execute(&run, results, error)
               ? command_conclude(given, NULL, results, false, NULL, error)
               : EXIT_CANNOT;
}

const command command_bench = {
    .name = "bench",
    .function = bench,
    .takes = TAKES_LIBRARY | TAKES_BENCH | TAKES_TARGET | TAKES_JUNIT | TAKES_HTML | TAKES_VERBOSE,
    .summary = "Time the routines and judge their results; with a baseline, fail if one is slower.",
    .examples = {{"bench --clblast new/ --baseline old/", "Did the update make anything slower?"},
                 {"bench --routine sgemm --html speed.html",
                  "How fast is SGEMM here, at which size?"},
                 {"bench --tuning tuner-output/", "Is my tuning really faster?"},
                 {"bench --cases calls.txt", "Time the calls of my application."}},
    .unused = {"fast-compile", "java-home", "python"},
};
