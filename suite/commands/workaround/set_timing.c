#include "set_timing.h"

#include "bench.h"
#include "plan_speed.h"
#include "wording.h"

#include <math.h>

/* No call is so many percent slower, so the first round settles each. */
#define ANY_SLOWDOWN 1e6

report *set_timing_run(const workaround *whole, const GPtrArray *tests, const target *baseline,
                       bool decide, GError **error) {
    bench_request timing = {.baseline = baseline,
                            .threshold = decide ? USUAL_THRESHOLD : ANY_SLOWDOWN,
                            .time_limit = USUAL_TIME_LIMIT,
                            .command = "clblast-conform bench",
                            .without_yardsticks = true};
    run_request request = {.how = &measurement_timing,
                           .tested = whole->request.tested,
                           .chosen = &(selection){.seed = whole->request.chosen->seed},
                           .tests = tests,
                           .context = &timing,
                           .out = whole->request.out,
                           .is_baseline = true};
    g_autoptr(report) results = run_prepare(&request);
    fprintf(request.out, "Timing %u call%s.\n", tests->len, plural(tests->len));
    fflush(request.out);
    return run_execute(&request, results, error) ? g_steal_pointer(&results) : NULL;
}

/* A set that shapes no kernel chooses between them. */
bool set_timing_shapes(const tuning_set *set, const test *which, const speed_record *record) {
    return set->precision == which->function->precision &&
           routine_runs_kernel(which->function->routine, set->kernel->name) &&
           (!record || !*set->kernel->launches || kernel_shapes_any(set->kernel, record->kernels));
}

/* On a CPU, the large product is too small for the tiled kernel. */
static void add_sample_tests(GPtrArray *tests, tuning_set *set) {
    g_autofree char *name = g_strconcat(set->precision->letter, set->kernel->sample, NULL);
    selection sample = {.routines = (char *[]){name, NULL}};
    g_autoptr(GPtrArray) all = plan_speed_tests(&sample, NULL);
    for (guint i = all->len; i-- > 0;) {
        test *each = all->pdata[i];
        if (!g_str_has_suffix(each->id, ".large") &&
            !g_str_has_suffix(each->id, ".above_threshold"))
            continue;
        plan_speed_tune(each, &(GPtrArray){(void *[]){set}, 1});
        g_ptr_array_add(tests, g_ptr_array_steal_index(all, i));
    }
}

GArray *set_timing_costs(const workaround *whole, const GPtrArray *sets, GError **error) {
    g_autoptr(GPtrArray) tests = g_ptr_array_new_with_free_func((GDestroyNotify)plan_test_free);
    FOR_EACH_IN (tuning_set, set, sets)
        add_sample_tests(tests, set);
    g_autoptr(report) timed = set_timing_run(whole, tests, whole->request.tested, false, error);
    if (!timed)
        return NULL;
    const GPtrArray *results = ((const suite_result *)timed->suites->pdata[0])->results;
    GArray *costs = g_array_new(false, false, sizeof(double));
    FOR_EACH_IN (const tuning_set, set, sets) {
        double logarithms = 0, count = 0;
        for (guint i = 0; i < tests->len; i++) {
            const test *each = tests->pdata[i];
            const speed_record *record = ((const test_result *)results->pdata[i])->speed;
            if (each->tuning_set != set || !record || !set_timing_shapes(set, each, record))
                continue;
            logarithms += log(record->ratio);
            count++;
        }
        g_array_append_vals(costs, &(double){count > 0 ? exp(logarithms / count) : 0}, 1);
    }
    return costs;
}
