#include "bench.h"

#include "allowance.h"
#include "console.h"
#include "interrupt.h"
#include "plan_speed.h"
#include "provenance.h"
#include "speed_test.h"
#include "unmet.h"
#include "wording.h"

/* What the operands and the reference of a GPU's large calls take on the host. A worker that keeps
   that memory for the next call spares a new context, and the faults of new pages. */
enum { GPU_OPERAND_BYTES = 3 << 29 };

report *bench_prepare(const bench_request *request) {
    report *results = run_prepare(&request->run);
    const target *old = request->baseline;
    g_autofree char *digest = old ? provenance_library_digest(old) : NULL,
                    *threshold = g_strdup_printf("%g", request->threshold);
    for (guint i = 0; old && i < results->suites->len; i++) {
        suite_result *suite = results->suites->pdata[i];
        suite_add_property(suite, PROPERTY_BASELINE, old->library_name);
        suite_add_property(suite, "baseline_version", old->version);
        suite_add_property(suite, PROPERTY_BASELINE_DIGEST, digest);
        suite_add_property(suite, PROPERTY_THRESHOLD, threshold);
        suite_add_property(suite, PROPERTY_TUNING, request->run.chosen->tuning_sets ? "yes" : NULL);
    }
    return results;
}

/* One call runs at a time. Alone, it pays for its first compile as an application does. */
static session *job_of(const bench_request *request, const device_run *run) {
    worker_settings settings = run->settings;
    settings.source_binaries &= request->baseline != NULL;
    settings.steady = request->baseline && device_is_cpu(settings.device);
    settings.huge_pages = !device_is_cpu(settings.device);
    settings.threads = allowance_processors();
    return session_new(run->tested, &settings);
}

/* False if the driver's kernel cache has failed, after which no result says anything about CLBlast.
 */
static bool run_round(bench_sides *sides, const GPtrArray *tests, const GPtrArray *results,
                      console_progress *progress) {
    size_t operand_bytes =
        device_is_cpu(sides->runs[CANDIDATE]->settings.device) ? 0 : GPU_OPERAND_BYTES;
    bool machine_works = true;
    for (size_t side = 0; side < MOST_SIDES; side++)
        sides->jobs[side] = sides->runs[side] ? job_of(sides->request, sides->runs[side]) : NULL;
    for (guint i = 0; i < tests->len && machine_works && !interrupt_requested(); i++) {
        const test_result *result = results->pdata[i];
        if (result->verdict != VERDICT_NOT_RUN)
            continue;
        speed_test_round(tests->pdata[i]);
        machine_works = !verdict_is_red(result->verdict) ||
                        target_check_caches(sides->request->run.tested, NULL);
        if (result->verdict != VERDICT_NOT_RUN && machine_works)
            console_progress_step(progress, result);
        for (size_t side = 0; side < MOST_SIDES && sides->jobs[side]; side++)
            session_limit_memory(sides->jobs[side], operand_bytes);
    }
    for (size_t side = 0; side < MOST_SIDES; side++)
        g_clear_pointer(&sides->jobs[side], session_free);
    return machine_works;
}

/* Slower calls are settled last, so they are what an interrupted run would lose. */
static void note_suspicions(const GPtrArray *tests, suite_result *suite) {
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < tests->len; i++) {
        g_autofree char *suspicion = speed_test_suspicion(tests->pdata[i]);
        if (suspicion)
            g_string_append_printf(list, "%s%s", list->len ? ", " : "", suspicion);
    }
    if (!list->len)
        return;
    g_string_prepend(list, "these calls looked slower than the baseline's, but the run ended "
                           "before it could rule out noise: ");
    suite_add_property(suite, "note", list->str);
}

/* A listed defect does not excuse a tuning that brings it out. */
static void blame_tuning(const bench_sides *sides, suite_result *suite) {
    const run_request *request = &sides->request->run;
    device_run *own = sides->runs[CANDIDATE];
    g_autoptr(session) job = session_new(own->tested, &own->settings);
    g_autofree char *harmed = NULL;
    for (guint i = 0; i < request->tests->len; i++) {
        const test *which = request->tests->pdata[i];
        test_result *result = suite->results->pdata[i];
        if (!result_is_wrong(result) || result->speed)
            continue;
        blas_case call =
            plan_speed_case(which, device_is_cpu(own->settings.device), own->parameters);
        g_autoptr(outcome) untuned = session_run_case(job, BINDING_REFERENCE, &call);
        if (!untuned || untuned->findings->len)
            continue;
        result->verdict = result->verdict == VERDICT_ERROR ? VERDICT_ERROR : VERDICT_FAILED;
        comma_list_add(&harmed, which->function->name);
    }
    g_autofree char *sentence =
        harmed
            ? g_strdup_printf("with it these go wrong, and without it they are right: %s.", harmed)
            : NULL;
    suite_add_property(suite, PROPERTY_HARMFUL_TUNING, sentence);
}

static void advise_tuners(suite_result *suite) {
    g_autoptr(GString) programs = g_string_new(NULL);
    g_autofree char *launched = NULL;
    for (guint i = 0; i < suite->results->len; i++) {
        const speed_record *record = ((const test_result *)suite->results->pdata[i])->speed;
        comma_list_add(&launched, record ? record->kernels : NULL);
    }
    g_autofree char *named = NULL;
    FOR_EACH_KERNEL (kernel) {
        if (!launched || !kernel_shapes_any(kernel, launched) ||
            comma_list_has(named, kernel->tuner))
            continue;
        comma_list_add(&named, kernel->tuner);
        g_string_append_printf(programs, "%sclblast_tuner_%s", programs->len ? ", " : "",
                               kernel->tuner);
    }
    suite_add_property(suite, PROPERTY_TUNERS, programs->len ? programs->str : NULL);
}

/* The calls here are few, so that a defect did not show says nothing. */
static void report_defects(device_run *run, suite_result *suite) {
    device_run_report(run, suite);
    for (guint i = suite->defects->len; i-- > 0;) {
        const defect_record *record = suite->defects->pdata[i];
        if (!record->own.shown && !record->overridden.shown)
            g_ptr_array_remove_index(suite->defects, i);
    }
}

static void bench_device(const bench_request *request, guint position, suite_result *suite,
                         FILE *out) {
    const run_request *run = &request->run;
    const target *old = request->baseline;
    g_autoptr(device_run) candidate =
        run_begin_suite(run, run->tested->devices->pdata[position], NULL, suite);
    g_autoptr(device_run) baseline =
        old ? device_run_new(old, old->devices->pdata[position], NULL, run->chosen->tier,
                             run->chosen->seed, false)
            : NULL;
    bench_sides sides = {.request = request, .runs = {candidate, baseline}};
    g_autoptr(GPtrArray) tests = g_ptr_array_new_with_free_func((GDestroyNotify)speed_test_free);
    for (guint i = 0; i < run->tests->len; i++)
        g_ptr_array_add(tests,
                        speed_test_new(&sides, run->tests->pdata[i], suite->results->pdata[i]));
    if (old && candidate->settings.source_binaries)
        suite_add_property(
            suite, "note",
            "to save time, this driver was not asked for the binaries of programs, so "
            "an application's first calls take longer; bench without a baseline shows how long");
    console_heading(out, suite);
    console_progress progress = {.out = out, .total = tests->len};
    for (int round = 1; round <= MOST_ROUNDS; round++)
        if (!run_round(&sides, tests, suite->results, &progress))
            break;
    console_progress_end(&progress);
    note_suspicions(tests, suite);
    if (run->chosen->tuning_sets)
        blame_tuning(&sides, suite);
    else if (g_strcmp0(candidate->parameter_source, "defaults") == 0)
        advise_tuners(suite);
    report_defects(candidate, suite);
    unmet_report(run->chosen, run->tests, candidate->settings.device, suite);
}

void bench_execute(const bench_request *request, report *results, FILE *out) {
    for (guint i = 0; i < results->suites->len && !interrupt_requested(); i++)
        bench_device(request, i, results->suites->pdata[i], out);
}
