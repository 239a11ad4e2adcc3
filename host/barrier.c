#include "barrier.h"

#include <glib.h>

struct thread_barrier {
    GMutex lock;
    GCond opened;
    unsigned count, arrivals;
};

thread_barrier *thread_barrier_new(unsigned count) {
    thread_barrier *self = g_new0(thread_barrier, 1);
    self->count = count;
    g_mutex_init(&self->lock);
    g_cond_init(&self->opened);
    return self;
}

void thread_barrier_wait(thread_barrier *self) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&self->lock);
    unsigned round = self->arrivals++ / self->count;
    g_cond_broadcast(&self->opened);
    while (self->arrivals / self->count == round)
        g_cond_wait(&self->opened, &self->lock);
}

void thread_barrier_free(thread_barrier *self) {
    g_cond_clear(&self->opened);
    g_mutex_clear(&self->lock);
    g_free(self);
}
