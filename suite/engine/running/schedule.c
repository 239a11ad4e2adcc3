#include "schedule.h"

#include "interrupt.h"

typedef struct {
    device_run *run;
    const GPtrArray *tests, *results;
    console_progress *progress;
    GMutex lock;
    guint next;
    bool machine_failed;
} queue;

static const test *test_at(const GPtrArray *tests, guint position) {
    return tests->pdata[position];
}

static guint end_of_batch(const GPtrArray *tests, guint first) {
    guint end = first;
    while (end < tests->len && test_at(tests, end)->batch == test_at(tests, first)->batch)
        end++;
    return end;
}

static bool take_batch(queue *self, guint *first, guint *end) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&self->lock);
    *first = self->next;
    *end = self->next = end_of_batch(self->tests, *first);
    return *first < *end && !self->machine_failed;
}

/* Runs some tests' cases again in a worker of their own, and returns how that exits. */
static outcome *exit_after(const queue *self, const GPtrArray *tests, guint first, guint end) {
    g_autoptr(session) job = session_new(self->run->tested, &self->run->settings);
    for (guint i = first; i < end; i++) {
        session_begin_test(job, test_at(tests, i));
        g_autoptr(GArray) cases = device_run_cases(self->run, test_at(tests, i));
        for (guint j = 0; j < cases->len; j++) {
            g_autoptr(outcome) ignored = session_run_case(job, test_at(tests, i)->binding,
                                                          &g_array_index(cases, blas_case, j));
            if (!ignored || ignored->skips_test)
                break;
        }
    }
    outcome *result = outcome_new();
    session_retire(job, result);
    return result;
}

static void blame(const queue *self, const test *which, const finding *death, const char *text,
                  const defect *known) {
    guint position = 0;
    g_ptr_array_find((GPtrArray *)self->tests, which, &position);
    test_result *result = self->results->pdata[position];
    g_autofree char *before = result->text;
    bool red = verdict_is_red(result->verdict);
    result->text = g_strconcat(red && before ? before : "", red && before ? "\n" : "", text, NULL);
    result->verdict = VERDICT_ERROR;
    test_failure *failed = result_failure(result, failure_words[death->kind], death->subject,
                                          known ? known->id : NULL);
    if (failed->cases->len == 0) {
        g_array_append_vals(failed->cases, &(guint){0}, 1);
        failed->replay = device_run_replay_command(self->run, which, which->only_case);
        failed->text = g_strdup(text);
    }
    if (red)
        return;
    g_free(result->replay);
    g_free(result->cause);
    g_clear_pointer(&result->smallest, g_free);
    g_clear_pointer(&result->smallest_replay, g_free);
    result->replay = device_run_replay_command(self->run, which, which->only_case);
    result->cause = g_strdup("a crash or hang at exit");
}

/* Finds the tests after which a worker cannot exit: first the batches, then the tests in those. */
static void blame_exit(const queue *self, const bad_exit *which) {
    const GPtrArray *suspects = which->tests;
    bool found = false;
    for (guint first = 0, end = 0; first < suspects->len && !interrupt_requested(); first = end) {
        end = end_of_batch(suspects, first);
        g_autoptr(outcome) of_batch = exit_after(self, suspects, first, end);
        for (guint i = first; of_batch->findings->len && i < end; i++) {
            g_autoptr(outcome) of_test = exit_after(self, suspects, i, i + 1);
            const finding *death = of_test->findings->len ? of_test->findings->pdata[0] : NULL;
            const defect *known =
                death ? device_run_excuse(self->run, test_at(suspects, i), NULL, of_test, death)
                      : NULL;
            if (death && (!known || target_fails_on(self->run->tested, known)))
                blame(self, test_at(suspects, i), death, death->text, known);
            found |= death != NULL;
        }
    }
    if (!found)
        blame(self, test_at(suspects, suspects->len - 1), which->death->findings->pdata[0],
              "the process crashed or hung at exit. This was the last of its tests; none of them "
              "does that alone.",
              NULL);
}

/* A defect that would excuse each of the tests needs no search for the one that caused it. */
static bool is_known(const queue *self, const bad_exit *which) {
    const finding *death = which->death->findings->pdata[0];
    const defect *known = NULL;
    for (guint i = 0; i < which->tests->len; i++) {
        known = device_run_excuse(self->run, test_at(which->tests, i), NULL, which->death, death);
        if (!known)
            return false;
    }
    const test *last = test_at(which->tests, which->tests->len - 1);
    g_autoptr(GPtrArray) concerning = device_run_concerning(self->run, last),
                         covering = device_run_covering(self->run, concerning, NULL, which->death);
    device_run_count(self->run, covering, last, NULL, which->death);
    if (target_fails_on(self->run->tested, known))
        blame(self, last, death, death->text, known);
    return true;
}

/* Shows a result, or returns false if the driver's kernel cache has failed, after which no result
   says anything about CLBlast. Trying the cache is slow, so only a batch's first red test does. */
static bool finish_test(queue *self, const test_result *result, bool *batch_has_red) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&self->lock);
    if (verdict_is_red(result->verdict) && !*batch_has_red) {
        *batch_has_red = true;
        self->machine_failed = !target_check_caches(self->run->tested, NULL);
    }
    if (self->progress && !self->machine_failed && !interrupt_requested())
        console_progress_step(self->progress, result);
    return !self->machine_failed;
}

static void *work(void *pointer) {
    queue *self = pointer;
    g_autoptr(session) job = session_new(self->run->tested, &self->run->settings);
    for (guint first = 0, end = 0; take_batch(self, &first, &end);) {
        bool has_red = false;
        for (guint i = first; i < end && !interrupt_requested(); i++) {
            test_run(self->run, job, self->tests->pdata[i], self->results->pdata[i]);
            if (!finish_test(self, self->results->pdata[i], &has_red))
                break;
        }
        session_limit_memory(job, 0);
    }
    session_retire(job, NULL);
    const GPtrArray *exits = session_bad_exits(job);
    for (guint i = 0; i < exits->len; i++)
        if (!is_known(self, exits->pdata[i]))
            blame_exit(self, exits->pdata[i]);
    return NULL;
}

void schedule_jobs(const target *tested, GThreadFunc job, void *context) {
    g_autofree GThread **threads = g_new(GThread *, tested->jobs);
    for (unsigned i = 0; i < tested->jobs; i++)
        threads[i] = g_thread_new("job", job, context);
    for (unsigned i = 0; i < tested->jobs; i++)
        g_thread_join(threads[i]);
}

void schedule_tests(device_run *run, const GPtrArray *tests, const GPtrArray *results,
                    console_progress *progress) {
    queue self = {.run = run, .tests = tests, .results = results, .progress = progress};
    schedule_jobs(run->tested, work, &self);
}
