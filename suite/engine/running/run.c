#include "run.h"

#include "console.h"
#include "emulation.h"
#include "interrupt.h"
#include "kernel_names.h"
#include "remedy_trial.h"
#include "replay_command.h"
#include "test_run.h"
#include "tuning_harm.h"
#include "wording.h"

typedef struct {
    const run_request *request;
    report *results;
    GPtrArray *whole_plan;
    ledger *shared_ledger; /* if the suites are all the devices of a database */
    GMutex lock;
    guint next_suite;
    console_progress progress;
    GError *machine_fault;
    bool answered; /* see until_shown */
} engine;

typedef struct {
    engine *whole;
    suite_run current;
    guint next;
    bool bad_exit;
} queue;

static bool goes_on(engine *self) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&self->lock);
    return !self->machine_fault && !self->answered && !interrupt_requested();
}

static void check_machine(engine *self) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&self->lock);
    if (!self->machine_fault)
        target_check_caches(self->request->tested, &self->machine_fault);
}

void run_in_threads(unsigned count, GThreadFunc job, void *context) {
    g_autofree GThread **others = g_new(GThread *, count);
    for (unsigned i = 1; i < count; i++)
        others[i] = g_thread_new("job", job, context);
    job(context);
    for (unsigned i = 1; i < count; i++)
        g_thread_join(others[i]);
}

static bool take_batch(queue *self, guint *first, guint *end) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&self->whole->lock);
    *first = self->next;
    *end = self->next = plan_end_of_batch(self->current.request->tests, *first);
    return *first < *end;
}

static void show(engine *self, const suite_result *suite, const test_result *result) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&self->lock);
    self->answered |= self->request->until_shown && result_fails_on_request(result, suite);
    if (!self->request->is_baseline)
        console_progress_test(&self->progress, result);
    if (!self->shared_ledger)
        console_progress_step(&self->progress, result->id);
}

/* Trying the kernel cache is slow, so only a batch's first red test does. */
static void run_batch(queue *self, session *job, guint first, guint end) {
    const suite_run *current = &self->current;
    bool has_red = false;
    for (guint i = first; i < end && goes_on(self->whole); i++) {
        const test_result *result = current->suite->results->pdata[i];
        if (result->verdict != VERDICT_NOT_RUN)
            continue;
        session_begin_test(job, current->request->tests->pdata[i]);
        current->request->how->take(current, job, i);
        if (result->verdict == VERDICT_NOT_RUN)
            continue;
        if (verdict_is_red(result->verdict) && !has_red)
            check_machine(self->whole);
        has_red |= verdict_is_red(result->verdict);
        if (goes_on(self->whole))
            show(self->whole, current->suite, result);
    }
    session_limit_memory(job);
}

static void *work(void *pointer) {
    queue *self = pointer;
    const suite_run *current = &self->current;
    g_autoptr(session) job = current->only_job
                                 ? g_steal_pointer(&self->current.only_job)
                                 : session_new(current->run->tested, &current->settings);
    for (guint first = 0, end = 0; take_batch(self, &first, &end);)
        run_batch(self, job, first, end);
    session_retire(job, NULL);
    bad_exits_blame(current, session_bad_exits(job));
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&self->whole->lock);
    self->bad_exit |= session_bad_exits(job)->len > 0;
    return NULL;
}

static void run_rounds(queue *self) {
    const run_request *request = self->current.request;
    const measurement *how = request->how;
    for (unsigned round = 0; round <= how->further_rounds; round++) {
        self->next = 0;
        if (how->begin_round)
            how->begin_round(&self->current);
        run_in_threads(how->sharing == JOBS_SHARE_A_SUITE ? request->tested->jobs : 1, work, self);
    }
}

static void add_virtual_devices_note(suite_result *suite) {
    const char *note = session_virtual_devices_note();
    FOR_EACH_IN (const test_result, each, suite->results)
        if (g_strcmp0(each->text, note) == 0)
            suite_add_once(suite, "note", note);
}

/* A program serves several routines. So where the user chose the tests, it is only of a kernel that
   no release had that nobody knows whether they should launch it. */
static void add_built_kernels(const run_request *request, const device_run *run,
                              suite_result *suite) {
    const selection *chosen = request->chosen;
    bool whole = !suite_property(suite, PROPERTY_NARROWED) && !chosen->groups &&
                 chosen->explore == 0 && !chosen->all_devices && !request->how->command;
    g_auto(GStrv) names = names_split(text_or(run->built, ""), ",");
    g_autofree char *wanted = NULL;
    for (char **name = names; *name; name++)
        if (whole ? kernel_can_be_launched(*name) : !g_strv_contains(kernel_names, *name))
            comma_list_add(&wanted, *name);
    suite_add_property(suite, PROPERTY_BUILT_KERNELS, wanted);
}

static void add_workaround(const run_request *request, const device_run *run, suite_result *suite) {
    if (!request->workaround || !device_run_can_be_cured(run))
        return;
    g_autoptr(GString) line = g_string_new(request->workaround);
    replay_append_option(line, "--device", run->settings.device->id);
    replay_append_option(line, "--as-device", suite_property(suite, PROPERTY_AS_DEVICE));
    suite_add_property(suite, PROPERTY_WORKAROUND_COMMAND,
                       g_string_append(line, " --emit c > workarounds.c")->str);
}

static void end_suite(queue *self) {
    const run_request *request = self->current.request;
    device_run *run = self->current.run;
    suite_result *suite = self->current.suite;
    for (guint i = 0; i < request->tests->len; i++) {
        const test *each = request->tests->pdata[i];
        ledger_note_test(run->asked, each, suite->results->pdata[i],
                         run->tested->bindings[each->binding].missing != NULL);
    }
    if (request->how->tries_remedies && !request->is_baseline && goes_on(self->whole))
        remedy_trial_make_all(run);
    add_workaround(request, run, suite);
    device_run_report(run, suite_property(suite, PROPERTY_NARROWED) ? request->tests : NULL, suite);
    tuning_harm_report(run, suite);
    add_virtual_devices_note(suite);
    add_built_kernels(request, run, suite);
    if (suite_tally(suite).of[VERDICT_PASSED] + suite_tally(suite).of[VERDICT_SKIPPED] <
        suite->results->len)
        check_machine(self->whole);
    if (request->how->end)
        request->how->end(&self->current, goes_on(self->whole) && !self->bad_exit);
    g_log("clblast-conform", G_LOG_LEVEL_DEBUG,
          "data, references and judging took %" G_GINT64_FORMAT " ms",
          run->oracle_microseconds / 1000);
}

static ledger *ledger_of(const engine *self, guint position, const char *device_name) {
    run_part part = run_part_at(self->request, position);
    const run_request *request = &part.request;
    return ledger_new(request->chosen, request->how->plan,
                      request->picked ? request->tests : self->whole_plan, request->tests,
                      part.where, device_name);
}

static GPtrArray *tests_due(const run_request *request, const device_run *run) {
    GPtrArray *due = g_ptr_array_new();
    FOR_EACH_IN (test, each, request->tests)
        if (!same_cases_are_all(same_cases_of(run->same, each)))
            g_ptr_array_add(due, each);
    return due;
}

static void run_suite(engine *self, guint position) {
    run_part part = run_part_at(self->request, position);
    const run_request *request = &part.request;
    suite_result *suite = self->results->suites->pdata[position];
    const emulated_device *as = part.as;
    g_autoptr(device_run) run =
        device_run_begin(request->tested, part.where, as, request->chosen->tier,
                         request->chosen->seed, request->fast_compile);
    g_autoptr(ledger) own =
        self->shared_ledger
            ? NULL
            : ledger_of(self, position, self->results->suites->len > 1 ? suite->name : NULL);
    run->same = request->same ? request->same->pdata[position] : NULL;
    run->notes_listed_output = request->notes_listed_output;
    run->asked = own ? own : self->shared_ledger;
    g_autoptr(GPtrArray) due = self->shared_ledger ? tests_due(request, run) : NULL;
    queue tests = {.whole = self, .current = {request, run, suite, run->settings, .due = due}};
    tests.current.settings.dry = request->how->dry;
    if (due)
        tests.current.only_job = session_new(request->tested, &tests.current.settings);
    device_run_learn(run, tests.current.only_job, due);
    suite_add_property(suite, PROPERTY_PARAMETERS, run->parameter_source);
    if (as && !part.where->on_host && (!due || due->len) && !interrupt_requested())
        emulation_verify(request->tested, as, run->parameters, suite);
    if (own && request->out && !request->is_baseline)
        console_heading(request->out, self->results, suite, request->verbose);

    if (request->how->begin)
        request->how->begin(&tests.current);
    run_rounds(&tests);
    end_suite(&tests);
    if (own && !suite_tally(suite).of[VERDICT_NOT_RUN])
        ledger_settle(own, suite);
    if (!request->how->command)
        suite_sort_results(suite);
    if (!goes_on(self))
        return;
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&self->lock);
    if (own)
        console_progress_end(&self->progress);
    else if (as)
        console_progress_step(&self->progress, as->title);
}

/* Neighbours among all devices are alike, and would wait for each other's programs. Steps of a size
   that shares no factor with the count reach each once, and make the estimate a fair one. */
static guint position_of(const engine *self, guint turn) {
    static const guint primes[] = {37, 41, 43, 47};
    guint count = self->results->suites->len;
    size_t i = 0;
    while (i + 1 < G_N_ELEMENTS(primes) && count % primes[i] == 0)
        i++;
    return self->shared_ledger ? turn * primes[i] % count : turn;
}

static void *run_suites(void *pointer) {
    engine *self = pointer;
    for (guint turn = 0; goes_on(self) && (turn = (guint)g_atomic_int_add(&self->next_suite, 1)) <
                                              self->results->suites->len;)
        run_suite(self, position_of(self, turn));
    return NULL;
}

bool run_execute(const run_request *request, report *results, GError **error) {
    bool side_by_side = request->how->sharing == JOB_FOR_EACH_SUITE;
    g_autoptr(GPtrArray) whole_plan = run_whole_plan(request);
    engine self = {
        .request = request,
        .results = results,
        .whole_plan = whole_plan,
        .progress = {.out = request->out,
                     .total = side_by_side ? results->suites->len : report_tally(results).tests,
                     .estimates = side_by_side,
                     .start = g_get_monotonic_time()}};
    g_autoptr(ledger) shared = self.shared_ledger = side_by_side ? ledger_of(&self, 0, NULL) : NULL;
    if (shared && request->out && !request->is_baseline)
        console_heading(request->out, results, results->suites->pdata[0], request->verbose);
    run_in_threads(side_by_side ? request->tested->jobs : 1, run_suites, &self);
    console_progress_end(&self.progress);
    if (interrupt_requested())
        suite_add_property(results->suites->pdata[0], PROPERTY_INTERRUPTED, "yes");
    if (shared && !report_tally(results).of[VERDICT_NOT_RUN])
        ledger_settle(shared, results->suites->pdata[0]);
    if (self.machine_fault)
        g_propagate_error(error, self.machine_fault);
    return !self.machine_fault;
}

static void judge(const suite_run *self, session *job, guint position) {
    test_run(self->run, job, self->request->tests->pdata[position],
             self->suite->results->pdata[position]);
}

const measurement measurement_judging = {.plan = plan_tests, .take = judge, .tries_remedies = true},
                  measurement_kernel_sets = {
                      .plan = plan_tests, .take = judge, .sharing = JOB_FOR_EACH_SUITE};

void run_alone(device_run *run, const test *which, test_result *result) {
    static const measurement alone = {.take = judge, .sharing = ONE_JOB};
    run_request request = {
        .how = &alone, .tested = run->tested, .tests = &(GPtrArray){(void *[]){(test *)which}, 1}};
    suite_result suite = {.results = &(GPtrArray){(void *[]){result}, 1}};
    engine self = {.request = &request};
    run_rounds(&(queue){.whole = &self, .current = {&request, run, &suite, run->settings}});
    g_clear_error(&self.machine_fault);
}
