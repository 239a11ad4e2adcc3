#include "bench.h"

#include "allowance.h"
#include "interrupt.h"
#include "plan_speed.h"
#include "provenance.h"
#include "speed_test.h"
#include "wording.h"

/* What the operands and the reference of a GPU's large calls take on the host. A worker that keeps
   that memory for the next call spares a new context, and the faults of new pages. */
enum { GPU_OPERAND_BYTES = 3 << 29 };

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

static void describe_baseline(const suite_run *self) {
    const bench_request *request = self->request->context;
    g_autofree char *digest = provenance_library_digest(request->baseline),
                    *threshold = g_strdup_printf("%g", request->threshold);
    suite_add_property(self->suite, PROPERTY_BASELINE_DIGEST, digest);
    suite_add_property(self->suite, PROPERTY_THRESHOLD, threshold);
    if (!self->settings.device->on_host)
        suite_add_property(
            self->suite, "note",
            "to save time, a comparison spares the first calls some compiling, so an application's "
            "take longer; bench without a baseline shows how long");
}

/* One call runs at a time. Alone, it pays for its first compile as an application does. */
static worker_settings settings_of(const bench_request *request, const device_run *run) {
    worker_settings settings = run->settings;
    bool on_cpu = device_is_cpu(settings.device);
    settings.source_binaries &= request->baseline != NULL;
    settings.steady = request->baseline && on_cpu;
    settings.huge_pages = !on_cpu;
    settings.operand_bytes = on_cpu ? 0 : GPU_OPERAND_BYTES;
    settings.threads = allowance_processors();
    return settings;
}

typedef struct {
    bench_sides sides;
    GPtrArray *tests; /* speed_test */
} timing;

typedef struct {
    const suite_run *current;
    gint started, next[MOST_SIDES];
} compiling;

static bool begins_function(const GPtrArray *tests, guint i) {
    return i == 0 || ((test *)tests->pdata[i])->function != ((test *)tests->pdata[i - 1])->function;
}

static void *compile_some(void *pointer) {
    compiling *self = pointer;
    const timing *state = self->current->state;
    const GPtrArray *tests = self->current->request->tests;
    size_t side = (size_t)g_atomic_int_add(&self->started, 1) % MOST_SIDES;
    const device_run *run = state->sides.runs[side];
    g_autoptr(session) job = session_new(run->tested, &run->settings);
    for (guint i = 0; !interrupt_requested() &&
                      (i = (guint)g_atomic_int_add(&self->next[side], 1)) < tests->len;)
        if (begins_function(tests, i))
            speed_test_compile(state->tests->pdata[i], side, job);
    return NULL;
}

/* A round would compile one program at a time for each library, and leave the other cores idle. */
static void compile_ahead(const suite_run *self) {
    unsigned jobs = self->run->tested->jobs;
    if (jobs > MOST_SIDES && !self->settings.device->on_host)
        run_in_threads(jobs, compile_some, &(compiling){self});
}

static void begin(suite_run *self) {
    const bench_request *request = self->request->context;
    const target *old = request->baseline;
    const selection *chosen = self->request->chosen;
    timing *state = self->state = g_new(timing, 1);
    *state = (timing){{.request = request, .runs = {self->run}},
                      g_ptr_array_new_with_free_func((GDestroyNotify)speed_test_free)};
    self->settings = settings_of(request, self->run);
    if (old) {
        self->baseline = state->sides.runs[BASELINE] =
            device_run_new(old, self->settings.device, NULL, chosen->tier, chosen->seed, false);
        describe_baseline(self);
    }
    for (guint i = 0; i < self->request->tests->len; i++)
        g_ptr_array_add(state->tests, speed_test_new(&state->sides, self->request->tests->pdata[i],
                                                     self->suite->results->pdata[i]));
    if (old)
        compile_ahead(self);
}

static void begin_round(const suite_run *self) {
    bench_sides *sides = &((timing *)self->state)->sides;
    if (!sides->runs[BASELINE])
        return;
    worker_settings settings = settings_of(sides->request, sides->runs[BASELINE]);
    g_clear_pointer(&sides->jobs[BASELINE], session_free);
    sides->jobs[BASELINE] = session_new(sides->runs[BASELINE]->tested, &settings);
}

static void take(const suite_run *self, session *job, guint position) {
    timing *state = self->state;
    state->sides.jobs[CANDIDATE] = job;
    speed_test_round(state->tests->pdata[position]);
    for (size_t side = 0; side < MOST_SIDES && state->sides.jobs[side]; side++)
        session_limit_memory(state->sides.jobs[side]);
}

/* The calls here are few, so that a defect did not show says nothing. */
static void end(const suite_run *self, G_GNUC_UNUSED bool whole) {
    timing *state = self->state;
    suite_result *suite = self->suite;
    note_suspicions(state->tests, suite);
    if (!self->request->chosen->tuning_sets &&
        g_strcmp0(self->run->parameter_source, "defaults") == 0)
        advise_tuners(suite);
    for (guint i = suite->defects->len; i-- > 0;) {
        const defect_record *record = suite->defects->pdata[i];
        if (!record->own.shown && !record->overridden.shown)
            g_ptr_array_remove_index(suite->defects, i);
    }
    g_clear_pointer(&state->sides.jobs[BASELINE], session_free);
    g_clear_pointer(&state->sides.runs[BASELINE], device_run_free);
    g_ptr_array_unref(state->tests);
    g_free(state);
}

const measurement measurement_timing = {.command = COMMAND_BENCH,
                                        .plan = plan_speed_tests,
                                        .take = take,
                                        .sharing = ONE_JOB,
                                        .further_rounds = MOST_ROUNDS - 1,
                                        .begin = begin,
                                        .begin_round = begin_round,
                                        .end = end};
