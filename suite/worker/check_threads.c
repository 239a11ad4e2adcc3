/* Do threads that call at the same moment all get right results? */
#include "scenario.h"
#include "worker.h"

#include <pthread.h>

enum { THREADS = 4, ROUNDS = 8 };

typedef enum { SHARED_QUEUE, OWN_QUEUES, OWN_CONTEXTS } sharing;

typedef struct {
    place where;
    pthread_barrier_t *start;
    GPtrArray *calls; /* stage */
} caller;

static void *call_together(void *pointer) {
    caller *self = pointer;
    for (guint i = 0; i < self->calls->len; i++) {
        pthread_barrier_wait(self->start);
        stage_call(self->calls->pdata[i], self->where.queue);
    }
    return NULL;
}

static bool prepare(const scene *self, caller *one, const place *home, sharing how,
                    unsigned position) {
    if (how == SHARED_QUEUE) {
        one->where = *home;
        clRetainContext(home->context);
        clRetainCommandQueue(home->queue);
    } else if (!place_open(&one->where, home->device, how == OWN_QUEUES ? home->context : NULL, 0,
                           self->result)) {
        return false;
    }
    for (unsigned round = 0; round < ROUNDS; round++) {
        blas_case call = scene_case(self->subject, position * ROUNDS + round);
        stage *staged = scene_stage(self, &one->where, &call, self->result);
        if (!staged)
            return false;
        g_ptr_array_add(one->calls, staged);
    }
    return true;
}

static void judge(const scene *self, const caller *one, unsigned position) {
    for (guint round = 0; round < one->calls->len; round++) {
        const stage *staged = one->calls->pdata[round];
        g_autoptr(outcome) step = outcome_new();
        g_autofree char *label = g_strdup_printf("call %u of thread %u", round + 1, position + 1);
        execute_finish(staged, &one->where, step);
        scene_absorb(self, step, &staged->problem->call, label);
    }
}

/* `earlier` is a function to call beforehand, or NULL. */
static void race(const scene *self, const char *earlier, sharing how) {
    const place *home = worker_place(self->result);
    if (!home || (earlier && !scene_compute(self, home, earlier, "before the threads start")))
        return;
    pthread_barrier_t start;
    pthread_barrier_init(&start, NULL, THREADS);
    caller callers[THREADS];
    void *contexts[THREADS];
    bool ready = true;
    for (unsigned i = 0; i < THREADS; i++) {
        callers[i] = (caller){.start = &start,
                              .calls = g_ptr_array_new_with_free_func((GDestroyNotify)stage_free)};
        contexts[i] = &callers[i];
        ready = ready && prepare(self, &callers[i], home, how, i);
    }
    if (ready)
        self->via->in_threads(call_together, contexts, THREADS);
    for (unsigned i = 0; i < THREADS; i++) {
        if (ready)
            judge(self, &callers[i], i);
        g_ptr_array_unref(callers[i].calls);
        place_close(&callers[i].where);
    }
    pthread_barrier_destroy(&start);
}

static void first_use(const scene *self) {
    race(self, NULL, OWN_QUEUES);
}

/* Another routine starts the library, so that only the subject's program is cold. */
static void cold_own_queues(const scene *self) {
    race(self, "sscal", OWN_QUEUES);
}

static void cold_shared_queue(const scene *self) {
    race(self, "sscal", SHARED_QUEUE);
}

static void warm_own_queues(const scene *self) {
    race(self, self->subject, OWN_QUEUES);
}

static void warm_shared_queue(const scene *self) {
    race(self, self->subject, SHARED_QUEUE);
}

static void warm_own_contexts(const scene *self) {
    race(self, self->subject, OWN_CONTEXTS);
}

const scenario_code thread_scenarios[] = {
    {"threads.first_use", first_use},
    {"threads.cold_own_queues", cold_own_queues},
    {"threads.cold_shared_queue", cold_shared_queue},
    {"threads.warm_own_queues", warm_own_queues},
    {"threads.warm_shared_queue", warm_shared_queue},
    {"threads.warm_own_contexts", warm_own_contexts},
    {NULL},
};
