#include "changes.h"

#include "console.h"
#include "requests.h"
#include "scouting.h"
#include "test_run.h"

enum { CANDIDATE, BASELINE, SIDES };

typedef struct {
    const target *baseline;
    const report *scratch;
    GPtrArray *same;
} survey;

/* What one job has. Bindings that wrap another get its cases next, so the latest answer is kept. */
typedef struct {
    session *sides[SIDES]; /* the candidate's is the job itself */
    same_cases *latest[BINDING_COUNT];
} recorders;

typedef struct {
    device_run *runs[SIDES];
    GMutex lock;
    session *of_baseline; /* beside only_job, until that starts */
    GHashTable *of_jobs;  /* recorders */
    GHashTable *same;
} suite_survey;

static void same_cases_clear(void *pointer) {
    same_cases *self = pointer;
    g_free(self->digest);
    g_byte_array_unref(self->is_same);
}

static void same_cases_unref(void *pointer) {
    g_atomic_rc_box_release_full(pointer, same_cases_clear);
}

static void recorders_free(void *pointer) {
    recorders *self = pointer;
    session_free(self->sides[BASELINE]);
    FOR_EACH_BINDING (id)
        g_clear_pointer(&self->latest[id], same_cases_unref);
    g_free(self);
}

static session *new_recorder(const device_run *run) {
    worker_settings settings = run->settings;
    settings.dry = true;
    return session_new(run->tested, &settings);
}

static void begin(suite_run *self) {
    const run_request *request = self->request;
    const survey *whole = request->context;
    guint position = 0;
    g_ptr_array_find(whole->scratch->suites, self->suite, &position);
    run_request old = *request;
    old.tested = whole->baseline;
    run_part part = run_part_at(&old, position);
    suite_survey *state = self->state = g_new0(suite_survey, 1);
    state->runs[CANDIDATE] = self->run;
    state->runs[BASELINE] = device_run_begin(whole->baseline, part.where, part.as,
                                             request->chosen->tier, request->chosen->seed, false);
    state->of_baseline = self->only_job ? new_recorder(state->runs[BASELINE]) : NULL;
    device_run_learn(state->runs[BASELINE], state->of_baseline, self->due);
    state->of_jobs = g_hash_table_new_full(NULL, NULL, NULL, recorders_free);
    state->same = whole->same->pdata[position];
}

/* No record tells which case makes a library go wrong as its process exits, so then all run. */
static void end(const suite_run *self, bool whole) {
    suite_survey *state = self->state;
    if (!whole)
        g_hash_table_remove_all(state->same);
    g_hash_table_unref(state->of_jobs);
    g_clear_pointer(&state->of_baseline, session_free);
    device_run_free(state->runs[BASELINE]);
    g_free(state);
}

static recorders *recorders_of(suite_survey *self, session *job) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&self->lock);
    recorders *own = g_hash_table_lookup(self->of_jobs, job);
    if (own)
        return own;
    g_hash_table_insert(self->of_jobs, job, own = g_new0(recorders, 1));
    own->sides[CANDIDATE] = job;
    own->sides[BASELINE] = self->of_baseline ? g_steal_pointer(&self->of_baseline)
                                             : new_recorder(self->runs[BASELINE]);
    return own;
}

/* No baseline excuses a failure in these, so it is no help that it would fail alike. */
static bool must_run(const device_run *run, const test *which) {
    g_autoptr(GPtrArray) concerning = device_run_concerning(run, which);
    FOR_EACH_IN (const defect_tally, each, concerning)
        if (target_fails_on(run->tested, each->defect))
            return true;
    return which->own_calls || which->demanded ||
           (which->tuning_set && which->tuning_set->from_tuner);
}

/* A binding that wraps the C API is the same on both sides, so its cases are recorded through that.
 */
static binding_id recorded_through(binding_id via) {
    return g_strcmp0(bindings[via]->wraps, binding_words[BINDING_REFERENCE]) == 0
               ? BINDING_REFERENCE
               : via;
}

static bool can_be_recorded(const suite_survey *self, const test *which) {
    bool can = !which->scenario && !which->if_exposed &&
               binding_can(bindings[which->binding], CAN_QUEUES) &&
               !must_run(self->runs[CANDIDATE], which);
    for (size_t side = 0; can && side < SIDES; side++)
        can = self->runs[side]->tested->bindings[which->binding].loaded &&
              self->runs[side]->tested->bindings[recorded_through(which->binding)].loaded;
    return can;
}

/* A crash leaves no records, and then all the cases run. */
static same_cases *compare_records(recorders *own, const test *which, GArray *cases, char *digest) {
    binding_id via = recorded_through(which->binding);
    FOR_EACH (blas_case, call, cases)
        if (!call->event && bindings[which->binding]->always_returns_event)
            call->event = EVENT_HELD;
    const blas_case *calls = (const blas_case *)(void *)cases->data;
    for (size_t side = 0; side < SIDES; side++)
        session_post_all(own->sides[side], via, calls, cases->len, REQUEST_RECORDS);
    g_autoptr(outcome) now = session_collect(own->sides[CANDIDATE]),
                       before = session_collect(own->sides[BASELINE]);
    same_cases *found = g_atomic_rc_box_new0(same_cases);
    *found = (same_cases){digest, 0, g_byte_array_new()};
    for (guint i = 0; i < cases->len; i++) {
        const json_t *one = now ? json_array_get(now->measured, i) : NULL,
                     *other = before ? json_array_get(before->measured, i) : NULL;
        guint8 same = json_is_string(one) && json_equal(one, other) &&
                      !binding_cannot_express(bindings[via], &calls[i]);
        g_byte_array_append(found->is_same, &same, 1);
        found->count += same;
    }
    return found;
}

/* Cases follow the parameters. Where those differ, so may the cases, and then all of them run. */
static same_cases *survey_test(suite_survey *self, recorders *own, const test *which) {
    g_autoptr(GArray) cases = scouting_cases(self->runs[CANDIDATE], own->sides[CANDIDATE], which),
                      old = scouting_cases(self->runs[BASELINE], own->sides[BASELINE], which);
    g_autofree char *digest = test_run_digest((const blas_case *)(void *)cases->data, cases->len),
                    *old_digest = test_run_digest((const blas_case *)(void *)old->data, old->len);
    if (cases->len == 0 || !g_str_equal(digest, old_digest))
        return NULL;
    same_cases **latest = &own->latest[bindings[which->binding]->always_returns_event
                                           ? which->binding
                                           : recorded_through(which->binding)];
    if (!*latest || !g_str_equal((*latest)->digest, digest)) {
        g_clear_pointer(latest, same_cases_unref);
        *latest = compare_records(own, which, cases, g_steal_pointer(&digest));
    }
    return g_atomic_rc_box_acquire(*latest);
}

static void take(const suite_run *self, session *job, guint position) {
    suite_survey *state = self->state;
    const test *which = self->request->tests->pdata[position];
    same_cases *found =
        can_be_recorded(state, which) ? survey_test(state, recorders_of(state, job), which) : NULL;
    result_settle(self->suite->results->pdata[position], VERDICT_SKIPPED, NULL);
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&state->lock);
    if (found)
        g_hash_table_insert(state->same, (test *)which, found);
}

GPtrArray *changes_survey(const run_request *request, const target *baseline, GError **error) {
    const measurement surveying = {.plan = plan_tests,
                                   .take = take,
                                   .sharing = request->how->sharing,
                                   .dry = true,
                                   .begin = begin,
                                   .end = end};
    g_autoptr(GPtrArray) same = g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
    run_request dry = *request;
    dry.how = &surveying;
    dry.is_baseline = true;
    g_autoptr(report) scratch = run_prepare(&dry);
    for (guint i = 0; i < scratch->suites->len; i++)
        g_ptr_array_add(same, g_hash_table_new_full(NULL, NULL, NULL, same_cases_unref));
    dry.context = &(survey){baseline, scratch, same};
    console_say(request->out, 0, "Recording what each library would give the driver.");
    fflush(request->out);
    return run_execute(&dry, scratch, error) ? g_steal_pointer(&same) : NULL;
}
