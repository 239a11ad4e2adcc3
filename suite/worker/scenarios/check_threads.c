/* Do threads that call at the same moment all get right results? */
#include "scenario.h"

enum { THREADS = 4, ROUNDS = 8 };

typedef enum { SHARED_QUEUE, OWN_QUEUES, OWN_CONTEXTS } sharing;

typedef struct {
    device_queue where;
    GPtrArray *calls; /* staged_call */
} caller;

/* Holds each thread back until all have come, and then lets them go at once. */
static void wait_for_the_others(void) {
    static struct {
        GMutex lock;
        GCond opened;
        unsigned arrivals;
    } gate;
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&gate.lock);
    unsigned round = gate.arrivals++ / THREADS;
    g_cond_broadcast(&gate.opened);
    while (gate.arrivals / THREADS == round)
        g_cond_wait(&gate.opened, &gate.lock);
}

static void in_own_threads(GThreadFunc task, void *const *contexts, size_t count) {
    g_autofree GThread **threads = g_new(GThread *, count);
    for (size_t i = 0; i < count; i++)
        threads[i] = g_thread_new("caller", task, contexts[i]);
    for (size_t i = 0; i < count; i++)
        g_thread_join(threads[i]);
}

static void *call_together(void *pointer) {
    caller *self = pointer;
    FOR_EACH_IN (staged_call, staged, self->calls) {
        wait_for_the_others();
        staged_call_make(staged, self->where.queue);
    }
    return NULL;
}

static bool prepare(const scenario_context *self, caller *one, const device_queue *home,
                    sharing how, unsigned position) {
    if (how == SHARED_QUEUE) {
        one->where = *home;
        clRetainContext(home->context);
        clRetainCommandQueue(home->queue);
    } else if (!queue_open(&one->where, home->device, how == OWN_QUEUES ? home->context : NULL, 0,
                           self->result)) {
        return false;
    }
    for (unsigned round = 0; round < ROUNDS; round++) {
        blas_case call = scenario_case(self, self->subject, position * ROUNDS + round);
        staged_call *staged = scenario_staged_call(self, &one->where, &call, self->result);
        if (!staged)
            return false;
        g_ptr_array_add(one->calls, staged);
    }
    return true;
}

static void judge(const scenario_context *self, const caller *one, unsigned position) {
    for (guint round = 0; round < one->calls->len; round++) {
        const staged_call *staged = one->calls->pdata[round];
        g_autoptr(outcome) step = outcome_new();
        execute_finish(staged, &one->where, step);
        scenario_absorb(self, step, &staged->call,
                        phrase("call %u of thread %u", round + 1, position + 1));
    }
}

/* `earlier` is a function to call beforehand, or NULL. */
static void race(const scenario_context *self, const char *earlier, sharing how) {
    const device_queue *home = scenario_queue(self);
    if (!home || (earlier && !scenario_compute(self, home, earlier, "before the threads start")))
        return;
    caller callers[THREADS];
    void *contexts[THREADS];
    bool ready = true;
    for (unsigned i = 0; i < THREADS; i++) {
        callers[i] =
            (caller){.calls = g_ptr_array_new_with_free_func((GDestroyNotify)staged_call_free)};
        contexts[i] = &callers[i];
        ready = ready && prepare(self, &callers[i], home, how, i);
    }
    if (ready)
        (self->via->in_threads ? self->via->in_threads : in_own_threads)(call_together, contexts,
                                                                         THREADS);
    for (unsigned i = 0; i < THREADS; i++) {
        if (ready)
            judge(self, &callers[i], i);
        g_ptr_array_unref(callers[i].calls);
        queue_close(&callers[i].where);
    }
}

void check_first_use(const scenario_context *self) {
    race(self, NULL, OWN_QUEUES);
}

/* Another routine starts the library, so that only the subject's program is cold. */
void check_cold_own_queues(const scenario_context *self) {
    race(self, "sscal", OWN_QUEUES);
}

void check_cold_shared_queue(const scenario_context *self) {
    race(self, "sscal", SHARED_QUEUE);
}

void check_warm_own_queues(const scenario_context *self) {
    race(self, self->subject, OWN_QUEUES);
}

void check_warm_shared_queue(const scenario_context *self) {
    race(self, self->subject, SHARED_QUEUE);
}

void check_warm_own_contexts(const scenario_context *self) {
    race(self, self->subject, OWN_CONTEXTS);
}
