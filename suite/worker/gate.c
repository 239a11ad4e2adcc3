#include "gate.h"

/* Only a library that bypasses the interposer can block unseen, and must still be let go. */
enum { UNSEEN_BLOCK_SECONDS = 20 };

struct gate {
    cl_event event;
    GThread *opener;
    GMutex lock;
    GCond changed;
    bool opening;
};

static void ask_to_open(void *pointer) {
    gate *self = pointer;
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&self->lock);
    self->opening = true;
    g_cond_signal(&self->changed);
}

static void *open_when_asked(void *pointer) {
    gate *self = pointer;
    gint64 deadline = g_get_monotonic_time() + UNSEEN_BLOCK_SECONDS * G_TIME_SPAN_SECOND;
    g_mutex_lock(&self->lock);
    while (!self->opening && g_cond_wait_until(&self->changed, &self->lock, deadline))
        continue;
    self->opening = true;
    g_mutex_unlock(&self->lock);
    clSetUserEventStatus(self->event, CL_COMPLETE);
    return NULL;
}

gate *gate_close(const place *where, stage *staged, outcome *result) {
    cl_int status = CL_SUCCESS;
    cl_event event = clCreateUserEvent(where->context, &status);
    if (!place_check(status, "clCreateUserEvent", result) ||
        !place_check(clEnqueueBarrierWithWaitList(where->queue, 1, &event, NULL),
                     "clEnqueueBarrierWithWaitList", result))
        return NULL;
    gate *self = g_new0(gate, 1);
    self->event = event;
    self->opener = g_thread_new("gate", open_when_asked, self);
    staged->trace.hooks.on_block = ask_to_open;
    staged->trace.hooks.context = self;
    return self;
}

bool gate_is_closed(gate *self) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&self->lock);
    return !self->opening;
}

void gate_open(gate *self) {
    ask_to_open(self);
    g_thread_join(self->opener);
    clReleaseEvent(self->event);
    g_free(self);
}
