#include "queue_hold.h"

/* Only a library that bypasses the interposer can block unseen, and must still be let go. */
enum { UNSEEN_BLOCK_SECONDS = 20 };

struct queue_hold {
    cl_event event;
    GThread *opener;
    GMutex lock;
    GCond changed;
    bool opening;
};

static void ask_to_open(void *pointer) {
    queue_hold *self = pointer;
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&self->lock);
    self->opening = true;
    g_cond_signal(&self->changed);
}

static void *open_when_asked(void *pointer) {
    queue_hold *self = pointer;
    gint64 deadline = g_get_monotonic_time() + UNSEEN_BLOCK_SECONDS * G_TIME_SPAN_SECOND;
    g_mutex_lock(&self->lock);
    while (!self->opening && g_cond_wait_until(&self->changed, &self->lock, deadline))
        continue;
    self->opening = true;
    g_mutex_unlock(&self->lock);
    clSetUserEventStatus(self->event, CL_COMPLETE);
    return NULL;
}

queue_hold *queue_hold_begin(const device_queue *where, staged_call *staged, outcome *result) {
    cl_int status = CL_SUCCESS;
    cl_event event = clCreateUserEvent(where->context, &status);
    if (!opencl_check(status, "clCreateUserEvent", result) ||
        !opencl_check(clEnqueueBarrierWithWaitList(where->queue, 1, &event, NULL),
                      "clEnqueueBarrierWithWaitList", result))
        return NULL;
    queue_hold *self = g_new0(queue_hold, 1);
    self->event = event;
    self->opener = g_thread_new("queue hold", open_when_asked, self);
    staged->meddling.on_block = ask_to_open;
    staged->meddling.context = self;
    return self;
}

bool queue_hold_is_active(queue_hold *self) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&self->lock);
    return !self->opening;
}

void queue_hold_end(queue_hold *self) {
    ask_to_open(self);
    g_thread_join(self->opener);
    clReleaseEvent(self->event);
    g_free(self);
}
