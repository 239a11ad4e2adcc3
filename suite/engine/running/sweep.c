#include "sweep.h"

#include "case_builder.h"
#include "console_devices.h"
#include "interrupt.h"
#include "own_parameters.h"
#include "provenance.h"
#include "schedule.h"
#include "test_run.h"

typedef struct {
    const run_request *request;
    report *results;
    char *circumstances;
    GMutex lock;
    guint next, stride;
    console_estimate progress;
} sweep;

/* Neighbours in the list are alike, and would wait for each other's programs. Steps of a size that
   shares no factor with the count reach each device once, and make the estimate a fair one. */
static guint stride_for(guint count) {
    static const guint primes[] = {37, 41, 43, 47};
    size_t i = 0;
    while (i + 1 < G_N_ELEMENTS(primes) && count % primes[i] == 0)
        i++;
    return primes[i];
}

static bool take_device(sweep *self, guint *position) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&self->lock);
    guint count = self->results->suites->len;
    *position = self->next * self->stride % count;
    return self->next++ < count && !interrupt_requested();
}

/* A record of each defect on each device would make the report several times as large. */
static void drop_untried_defects(suite_result *suite) {
    for (guint i = suite->defects->len; i-- > 0;)
        if (!((const defect_record *)suite->defects->pdata[i])->own.tried)
            g_ptr_array_remove_index(suite->defects, i);
}

static void run_test(const sweep *self, device_run *run, session *job, GHashTable *programs,
                     const test *which, test_result *result) {
    outcome_store *store = self->request->store;
    g_autofree char *program = g_strjoin(" ", self->circumstances, which->function->name,
                                         g_hash_table_lookup(programs, which->function), NULL);
    session_share(job, store, program);
    outcome_store_hold(store, program);
    test_run(run, job, which, result);
    outcome_store_release(store, program);
    session_share(job, NULL, NULL);
    session_limit_memory(job, 0);
}

static void run_device(const sweep *self, const emulated_device *as, suite_result *suite) {
    const run_request *request = self->request;
    const GPtrArray *tests = request->tests;
    g_autoptr(device_run) run =
        run_begin_suite(request, request->tested->devices->pdata[0], as, suite);
    g_autoptr(GHashTable) programs = own_programs_ask(&run->settings, request->tested, tests);
    g_autoptr(session) job = session_new(request->tested, &run->settings);
    /* An override cannot be undone, so in this order one worker serves both kinds of test. */
    for (int overrides = 0; overrides < 2; overrides++)
        for (guint i = 0; i < tests->len && !interrupt_requested(); i++)
            if (((const test *)tests->pdata[i])->aspect->overrides == overrides)
                run_test(self, run, job, programs, tests->pdata[i], suite->results->pdata[i]);
    device_run_report(run, suite);
    drop_untried_defects(suite);
}

static void *work(void *pointer) {
    sweep *self = pointer;
    for (guint position = 0; take_device(self, &position);) {
        suite_result *suite = self->results->suites->pdata[position];
        run_device(self, self->request->tested->emulated->pdata[position], suite);
        suite_sort_results(suite);
        if (!target_check_caches(self->request->tested, NULL))
            break;
        g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&self->lock);
        if (self->progress.out && !interrupt_requested())
            console_estimate_step(&self->progress, suite);
    }
    return NULL;
}

void sweep_execute(const run_request *request, report *results, FILE *out) {
    sweep self = {.request = request,
                  .results = results,
                  .circumstances = provenance_circumstances(results->suites->pdata[0]),
                  .stride = stride_for(results->suites->len),
                  .progress = console_estimate_start(out, results)};
    schedule_jobs(request->tested, work, &self);
    g_free(self.circumstances);
}
